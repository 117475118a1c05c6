resource "aws_vpc" "main" {}

locals {
  network = { id = aws_vpc.main.id, region = "north" }
}

output "region" {
  value = try(local.network.region, "south")
}
