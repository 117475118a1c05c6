resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"
}

output "policy" {
  value = {
    name    = upper(aws_s3_bucket.logs.bucket)
    objects = "${aws_s3_bucket.logs.arn}/*"
  }
}
