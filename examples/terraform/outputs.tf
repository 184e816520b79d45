output "bucket_arn" {
  description = "For the policies of those who write backups."
  value       = aws_s3_bucket.backups.arn
}
