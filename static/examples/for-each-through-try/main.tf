resource "aws_db_instance" "main" {}

locals {
  settings = {
    env = { DB = aws_db_instance.main.id, MODE = "live" }
  }
}

resource "aws_ssm_parameter" "env" {
  for_each = try(local.settings.env, {})
}
