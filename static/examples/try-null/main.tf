variable "token" {
  type    = string
  default = null
}

output "line" {
  value = "token=${try(var.token, "none")}"
}
