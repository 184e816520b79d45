variable "name" {
  description = "The bucket's name, unique across AWS."
  type        = string
}

variable "region" {
  description = "Where the backups are kept."
  type        = string
  default     = "eu-west-1"
}

variable "retention_days" {
  description = "How long an overwritten or deleted backup can be restored."
  type        = number
  default     = 30

  validation {
    condition     = var.retention_days >= 7
    error_message = "Keep old versions for at least 7 days."
  }
}
