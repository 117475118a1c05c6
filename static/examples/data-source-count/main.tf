data "aws_availability_zones" "up" {}

resource "aws_subnet" "zone" {
  count             = length(data.aws_availability_zones.up.names)
  availability_zone = data.aws_availability_zones.up.names[count.index]
}
