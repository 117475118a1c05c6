resource "aws_subnet" "a" {}
resource "aws_subnet" "b" {}

resource "aws_route_table_association" "all" {
  for_each  = { a = aws_subnet.a.id, b = aws_subnet.b.id }
  subnet_id = each.value
}
