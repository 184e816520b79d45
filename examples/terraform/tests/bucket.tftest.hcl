mock_provider "aws" {}

variables {
  name = "example-backups"
}

run "keeps_old_versions" {
  command = plan

  assert {
    condition     = aws_s3_bucket_versioning.backups.versioning_configuration[0].status == "Enabled"
    error_message = "An overwritten backup would be lost."
  }
}

run "refuses_a_short_retention" {
  command = plan

  variables {
    retention_days = 1
  }

  expect_failures = [var.retention_days]
}
