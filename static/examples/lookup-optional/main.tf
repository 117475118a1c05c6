variable "listener" {
  type    = object({ port = number, scheme = optional(string) })
  default = { port = 8443 }
}

output "listener" {
  value = { scheme = lookup(var.listener, "scheme", "https") }
}
