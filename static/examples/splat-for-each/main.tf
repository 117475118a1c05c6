resource "null_resource" "site" {
  for_each = toset(["docs", "shop"])
}

output "ids" {
  value = null_resource.site[*].id
}
