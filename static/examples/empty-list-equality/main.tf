variable "peers" {
  type    = list(string)
  default = []
}

output "equal" {
  value = var.peers == []
}

output "empty" {
  value = length(var.peers) == 0
}
