module "store" {
  source = "./store"
}

output "table" {
  value = "${module.store.table}"
}
