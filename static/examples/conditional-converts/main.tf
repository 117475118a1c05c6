variable "fixed" {
  default = true
}

locals {
  port = var.fixed ? 8080 : "auto"
}

output "is_default" {
  value = local.port == 8080
}
