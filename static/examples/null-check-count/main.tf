resource "aws_sns_topic" "ops" {}

module "alarm" {
  source = "./alarm"
  topic  = aws_sns_topic.ops.arn
}
