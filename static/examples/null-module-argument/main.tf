module "cache" {
  source = "./cache"
  size   = null
  engine = null
}

output "chosen" {
  value = module.cache.chosen
}
