"""The part that is copied into projects."""
