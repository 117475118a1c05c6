resource "aws_security_group" "web" {}

locals {
  groups = [aws_security_group.web.id, "sg-shared"]
}

output "before" {
  value = length(local.groups)
}

output "after" {
  value = length(compact(local.groups))
}
