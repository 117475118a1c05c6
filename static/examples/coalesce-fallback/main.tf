variable "name" {
  default = "audit"
}

variable "prefix" {
  type    = string
  default = null
}

output "bucket" {
  value = coalesce(var.name, "${var.prefix}-logs")
}
