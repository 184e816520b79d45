"""The stack of Terraform and OpenTofu."""
