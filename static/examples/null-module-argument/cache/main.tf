variable "size" {
  default = "small"
}

variable "engine" {
  default  = "redis"
  nullable = false
}

output "chosen" {
  value = { size = var.size, engine = var.engine }
}
