variable "workers" {
  type = number

  validation {
    condition     = can(var.workers >= 1)
    error_message = "Ask for one worker or more."
  }
}
