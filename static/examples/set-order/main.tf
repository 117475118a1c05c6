locals {
  regions = ["west", "east", "west"]
}

output "through_set" {
  value = tolist(toset(local.regions))
}

output "through_distinct" {
  value = distinct(local.regions)
}
