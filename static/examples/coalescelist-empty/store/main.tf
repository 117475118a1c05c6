resource "null_resource" "sealed" {
  count = 1
}

resource "null_resource" "plain" {
  count = 0
}

# Whichever of the two exists. A last argument such as
# split(",", "none") gives coalescelist a list to fall back on.
output "table" {
  value = "${element(coalescelist(null_resource.sealed.*.id, null_resource.plain.*.id), 0)}"
}
