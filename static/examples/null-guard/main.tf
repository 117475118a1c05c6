variable "backup" {
  type    = object({ days = number })
  default = null
}

output "is_safe" {
  value = var.backup == null || var.backup.days >= 7
}
