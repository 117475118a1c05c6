################################################################################
# SERVICE
################################################################################

output "SERVICE_name" {
  description = "The name of the service."
  value       = try(null_resource.SERVICE_service[0].triggers.name, null)
}

output "SERVICE_id" {
  description = "The id of the service."
  value       = one(null_resource.SERVICE_service[*].id)
}

output "SERVICE_role_id" {
  description = "The id of the role that the tasks assume."
  value       = element(concat(null_resource.SERVICE_role[*].id, [""]), 0)
}

output "SERVICE_subnet_ids" {
  description = "The ids of the subnets."
  value       = null_resource.SERVICE_subnet[*].id
}

output "SERVICE_subnets_by_zone" {
  description = "The addresses in each zone."
  value = {
    for subnet in null_resource.SERVICE_subnet : subnet.triggers.zone => subnet.triggers.cidr
  }
}

output "SERVICE_queue_ids" {
  description = "The id of each queue, by its name."
  value       = { for name, queue in null_resource.SERVICE_queue : name => queue.id }
}

output "SERVICE_open_ports" {
  description = "The ports that some rule opens."
  value       = distinct([for rule in local.SERVICE_rules : rule.port])
}

output "SERVICE_urls" {
  description = "The public addresses."
  value       = formatlist("https://%s", keys(null_resource.SERVICE_record))
}

output "SERVICE_version" {
  description = "The tag of the image."
  value       = split(":", var.SERVICE_image)[1]
}

output "SERVICE_summary" {
  description = "A few lines for the release notes."
  value       = <<-EOT
    ${local.SERVICE_name}: ${var.SERVICE_scaling.minimum} to ${var.SERVICE_scaling.maximum} tasks
    %{for name, threshold in var.SERVICE_alarms~}
    alarm on ${name} above ${threshold}
    %{endfor~}
  EOT
}

