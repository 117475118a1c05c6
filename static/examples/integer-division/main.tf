variable "nodes" {
  default = 7
}

output "half" {
  value = "${var.nodes / 2}"
}
