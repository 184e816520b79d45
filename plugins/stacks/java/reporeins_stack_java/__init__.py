"""The stack of Java and Kotlin."""
