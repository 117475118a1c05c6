variable "wanted" {
  default = true
}

resource "null_resource" "extra" {
  count = "${var.wanted}"
}
