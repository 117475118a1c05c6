# The inventory is switched off, yet the plan fails in every
# version: zero times an unknown number is still unknown.
#
# A conditional works from 0.12:
#   count = "${var.enabled == 0 ? 0 : local.node_count}"

variable "enabled" {
  default = 0
}

resource "null_resource" "cluster" {}

locals {
  node_count = "${length(null_resource.cluster.id)}"
}

resource "null_resource" "inventory" {
  count = "${var.enabled * local.node_count}"
}
