# This plans and applies. But on 0.12, a destroy that finds
# the resources already gone still evaluates the module's
# output, and coalescelist refuses two empty lists.

module "store" {
  source = "./store"
}

output "table" {
  value = "${module.store.table}"
}
