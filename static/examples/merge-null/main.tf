locals {
  defaults = { size = "small", zone = "a" }
  given    = { size = null }
}

output "merged" {
  value = merge(local.defaults, local.given)
}

output "filtered" {
  value = merge(local.defaults, { for k, v in local.given : k => v if v != null })
}
