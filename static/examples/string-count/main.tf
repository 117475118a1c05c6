# Terraform converts the string "3" to a number. TFLint 0.41
# did not, and said only "number value is required".

variable "replicas" {
  default = "3"
}

resource "null_resource" "node" {
  count = "${var.replicas}"
}
