# This plans and applies. But on 0.12, a destroy that finds
# the resources already gone still evaluates the output, and
# coalescelist refuses two empty lists. Give it a last
# argument to fall back on, such as split(",", "none").

resource "null_resource" "sealed" {
  count = 1
}

resource "null_resource" "plain" {
  count = 0
}

output "table" {
  value = "${element(coalescelist(null_resource.sealed.*.id, null_resource.plain.*.id), 0)}"
}
