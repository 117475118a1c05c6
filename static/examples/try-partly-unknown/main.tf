resource "aws_vpc" "main" {}

locals {
  stage    = "live"
  networks = { live = { id = aws_vpc.main.id, region = "north" } }
}

output "region" {
  value = try(local.networks[local.stage].region, "south")
}
