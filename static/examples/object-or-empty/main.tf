variable "enabled" {
  default = true
}

output "service" {
  value = var.enabled ? { name = "api", ports = [80, 443] } : {}
}
