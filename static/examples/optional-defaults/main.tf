variable "service" {
  type = object({
    health = optional(object({ path = optional(string, "/ready") }))
    limits = optional(object({ cpu = optional(number, 2) }), {})
  })
  default = {}
}

output "service" {
  value = var.service
}
