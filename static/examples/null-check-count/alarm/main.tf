variable "topic" {
  type    = string
  default = null
}

resource "aws_cloudwatch_metric_alarm" "cpu" {
  count = var.topic == null ? 0 : 1
}
