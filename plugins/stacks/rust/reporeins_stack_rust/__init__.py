"""The stack of Rust."""
