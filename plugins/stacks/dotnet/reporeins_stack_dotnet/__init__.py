"""The stack of .NET."""
