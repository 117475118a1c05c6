resource "aws_instance" "web" {}

locals {
  host = coalesce(aws_instance.web.id, "none")
}
