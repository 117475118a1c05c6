################################################################################
# SERVICE
################################################################################

locals {
  SERVICE_name   = coalesce(var.SERVICE_name, "${local.prefix}-SERVICE")
  SERVICE_memory = var.SERVICE_memory != null ? var.SERVICE_memory : var.SERVICE_cpu * 2
  SERVICE_cidr   = cidrsubnet(var.network_cidr, 4, INDEX)
  SERVICE_tags   = merge(local.common_tags, { Service = "SERVICE" }, var.SERVICE_tags)
  SERVICE_hosts  = distinct(concat(["SERVICE.${var.environment}.${var.domain}"], var.SERVICE_aliases))

  SERVICE_rules = flatten([
    for name, rule in var.SERVICE_ingress : [
      for index, cidr in rule.cidrs : {
        key      = "${name}-${index}"
        port     = coalesce(rule.port, var.SERVICE_port)
        protocol = rule.protocol
        cidr     = cidr
      }
    ]
  ])

  SERVICE_container = {
    name    = "SERVICE"
    image   = var.SERVICE_image
    command = length(var.SERVICE_command) > 0 ? var.SERVICE_command : null
    environment = [
      for name, value in var.SERVICE_environment : {
        name  = name
        value = value
      }
    ]
    secrets = [
      for secret in var.SERVICE_secrets : {
        name = upper(secret)
        from = "arn:aws:ssm:${var.region}:${var.account_id}:parameter/${local.SERVICE_name}/${secret}"
      }
    ]
  }
}

resource "null_resource" "SERVICE_subnet" {
  count = var.SERVICE_enabled ? min(length(local.zone_names), local.is_production ? 3 : 2) : 0

  triggers = {
    name = format("%s-%02d", local.SERVICE_name, count.index + 1)
    zone = element(local.zone_names, count.index)
    cidr = cidrsubnet(local.SERVICE_cidr, 2, count.index)
    tags = jsonencode(local.SERVICE_tags)
  }
}

resource "null_resource" "SERVICE_rule" {
  for_each = { for rule in local.SERVICE_rules : rule.key => rule if var.SERVICE_enabled }

  triggers = {
    description = "${upper(each.value.protocol)} ${each.value.port} from ${each.value.cidr}"
    port        = each.value.port
    protocol    = each.value.protocol
    cidr        = each.value.cidr
  }
}

resource "null_resource" "SERVICE_queue" {
  for_each = var.SERVICE_enabled ? { for queue in var.SERVICE_queues : queue.name => queue } : {}

  triggers = {
    name    = "${local.SERVICE_name}-${each.key}${each.value.fifo ? ".fifo" : ""}"
    timeout = each.value.timeout
    tags    = jsonencode(local.SERVICE_tags)
  }
}

resource "null_resource" "SERVICE_role" {
  count = var.SERVICE_enabled ? 1 : 0

  triggers = {
    name = "${local.SERVICE_name}-task"
    policy = jsonencode({
      Version = "2012-10-17"
      Statement = [
        {
          Effect   = "Allow"
          Action   = ["s3:GetObject", "s3:ListBucket"]
          Resource = formatlist("arn:aws:s3:::%s-%s/*", local.prefix, var.SERVICE_buckets)
        },
        {
          Effect   = "Allow"
          Action   = ["sqs:ReceiveMessage", "sqs:DeleteMessage"]
          Resource = [for queue in null_resource.SERVICE_queue : queue.id]
        },
      ]
    })
  }
}

resource "null_resource" "SERVICE_task" {
  count = var.SERVICE_enabled ? 1 : 0

  triggers = {
    family     = local.SERVICE_name
    cpu        = var.SERVICE_cpu
    memory     = local.SERVICE_memory
    role       = null_resource.SERVICE_role[0].id
    containers = jsonencode([local.SERVICE_container])
    retention  = coalesce(var.SERVICE_log_retention_days, var.log_retention_days)
  }
}

resource "null_resource" "SERVICE_service" {
  count = var.SERVICE_enabled ? 1 : 0

  triggers = {
    name     = local.SERVICE_name
    task     = one(null_resource.SERVICE_task[*].id)
    subnets  = join(",", null_resource.SERVICE_subnet[*].id)
    desired  = max(var.SERVICE_scaling.minimum, local.is_production ? 2 : 1)
    health   = "${var.SERVICE_health_check.path} every ${var.SERVICE_health_check.interval}s"
    statuses = join(",", var.SERVICE_health_check.statuses)
  }

  lifecycle {
    precondition {
      condition     = local.SERVICE_memory >= var.SERVICE_cpu
      error_message = "A task needs a megabyte for each CPU unit."
    }
  }
}

resource "null_resource" "SERVICE_record" {
  for_each = toset(var.SERVICE_enabled && var.SERVICE_public ? local.SERVICE_hosts : [])

  triggers = {
    name   = trimsuffix(each.value, ".${var.domain}")
    target = null_resource.SERVICE_service[0].id
    ttl    = local.is_production ? 300 : 60
  }

  depends_on = [null_resource.SERVICE_rule]
}

resource "null_resource" "SERVICE_alarm" {
  for_each = var.SERVICE_enabled ? var.SERVICE_alarms : {}

  triggers = {
    name      = "${local.SERVICE_name}-${replace(each.key, "_", "-")}"
    threshold = each.value
    actions   = join(",", compact([var.alarm_topic]))
  }
}

