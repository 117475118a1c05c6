variable "ports" {
  default = [8080, 443, 80]
}
