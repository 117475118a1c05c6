resource "null_resource" "seed" {}

locals {
  secret = upper(sensitive(null_resource.seed.id))
}

resource "null_resource" "report" {
  triggers = { hidden = issensitive(local.secret) }
}
