resource "aws_instance" "web" {}

output "host" {
  value = coalesce(aws_instance.web.id, "none")
}
