################################################################################
# SERVICE
################################################################################

variable "SERVICE_enabled" {
  description = "Whether to create the SERVICE service."
  type        = bool
  default     = true
}

variable "SERVICE_name" {
  description = "A name in place of the one made from the project and environment."
  type        = string
  default     = null
}

variable "SERVICE_image" {
  description = "The container image, with its tag."
  type        = string
  default     = "registry.example.com/SERVICE:1.INDEX.0"

  validation {
    condition     = length(split(":", var.SERVICE_image)) == 2
    error_message = "The image must have a tag."
  }
}

variable "SERVICE_cpu" {
  description = "CPU units for each task."
  type        = number
  default     = 256

  validation {
    condition     = var.SERVICE_cpu >= 256 && var.SERVICE_cpu % 256 == 0
    error_message = "The CPU units must be a multiple of 256."
  }
}

variable "SERVICE_memory" {
  description = "Megabytes for each task. Twice the CPU units if null."
  type        = number
  default     = null
}

variable "SERVICE_port" {
  description = "The port on which the container listens."
  type        = number
  default     = 80INDEX0

  validation {
    condition     = var.SERVICE_port > 0 && var.SERVICE_port < 65536
    error_message = "The port must be between 1 and 65535."
  }
}

variable "SERVICE_public" {
  description = "Whether the service gets a public name."
  type        = bool
  default     = true
}

variable "SERVICE_scaling" {
  description = "How many tasks run, and when more are started."
  type = object({
    minimum    = optional(number, 1)
    maximum    = optional(number, 4)
    target_cpu = optional(number, 70)
  })
  default = {
    maximum = 6
  }

  validation {
    condition     = var.SERVICE_scaling.minimum <= var.SERVICE_scaling.maximum
    error_message = "The minimum must not be above the maximum."
  }
}

variable "SERVICE_health_check" {
  description = "How the load balancer tells that a task is well."
  type = object({
    path     = optional(string, "/health")
    interval = optional(number, 30)
    statuses = optional(list(number), [200, 204])
  })
  default = {}
}

variable "SERVICE_environment" {
  description = "Environment variables for the container."
  type        = map(string)
  default = {
    LOG_LEVEL = "info"
    WORKERS   = 4
  }
}

variable "SERVICE_secrets" {
  description = "The names of parameters that are passed as secrets."
  type        = set(string)
  default     = ["database_url", "api_key"]
}

variable "SERVICE_ingress" {
  description = "Who may connect, by the name of the rule."
  type = map(object({
    port     = optional(number)
    protocol = optional(string, "tcp")
    cidrs    = list(string)
  }))
  default = {
    internal = {
      cidrs = ["10.0.0.0/8"]
    }
    metrics = {
      port  = 9090
      cidrs = ["10.20.250.0/24", "10.20.251.0/24"]
    }
  }

  validation {
    condition = alltrue([
      for rule in values(var.SERVICE_ingress) : contains(["tcp", "udp"], rule.protocol)
    ])
    error_message = "Each protocol must be tcp or udp."
  }
}

variable "SERVICE_queues" {
  description = "The queues that the service reads."
  type = list(object({
    name    = string
    fifo    = optional(bool, false)
    timeout = optional(number, 30)
  }))
  default = [
    {
      name = "events"
      fifo = true
    },
  ]
}

variable "SERVICE_buckets" {
  description = "The buckets that the service may read."
  type        = list(string)
  default     = ["assets", "reports"]
}

variable "SERVICE_alarms" {
  description = "The threshold for each metric that is watched."
  type        = map(number)
  default = {
    cpu_utilization = 85
  }
}

variable "SERVICE_log_retention_days" {
  description = "How long the logs are kept. The platform's setting if null."
  type        = number
  default     = null
}

variable "SERVICE_command" {
  description = "A command in place of the image's own."
  type        = list(string)
  default     = []
}

variable "SERVICE_aliases" {
  description = "Further public names."
  type        = list(string)
  default     = []
}

variable "SERVICE_tags" {
  description = "Tags for this service's resources alone."
  type        = map(string)
  default     = {}
}

