variable "project" {
  description = "Starts the name of every resource."
  type        = string
  default     = "shop"

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{1,15}$", var.project))
    error_message = "The project must be a short name in lower case."
  }
}

variable "environment" {
  description = "The stage that this copy of the platform serves."
  type        = string
  default     = "staging"

  validation {
    condition     = contains(["development", "staging", "production"], var.environment)
    error_message = "The environment must be development, staging or production."
  }
}

variable "region" {
  description = "Where everything is created."
  type        = string
  default     = "eu-west-1"
}

variable "zones" {
  description = "The letters of the availability zones to spread over."
  type        = list(string)
  default     = ["a", "b", "c"]
}

variable "network_cidr" {
  description = "The addresses from which each service takes a block."
  type        = string
  default     = "10.20.0.0/16"
}

variable "domain" {
  description = "The domain under which services are published."
  type        = string
  default     = "example.com"
}

variable "account_id" {
  description = "The account that owns the resources."
  type        = string
  default     = "123456789012"
}

variable "tags" {
  description = "Tags for every resource."
  type        = map(string)
  default = {
    ManagedBy  = "terraform"
    CostCentre = "platform"
  }
}

variable "alarm_topic" {
  description = "Where alarms are sent. They are not sent if this is null."
  type        = string
  default     = null
}

variable "log_retention_days" {
  description = "How long logs are kept, unless a service says otherwise."
  type        = number
  default     = 30
}

locals {
  prefix        = "${var.project}-${substr(var.environment, 0, 4)}"
  is_production = var.environment == "production"
  zone_names    = [for letter in var.zones : "${var.region}${letter}"]
  common_tags   = merge(var.tags, { Project = var.project, Environment = title(var.environment) })
}
