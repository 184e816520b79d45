"""Agent-assisted set-up: a client proposes, code checks, and the user decides."""
