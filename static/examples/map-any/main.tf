variable "pool" {
  type = map(any)
}

output "json" {
  value = jsonencode(var.pool)
}
