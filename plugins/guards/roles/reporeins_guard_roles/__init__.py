"""Holds each agent to its tools, and sends juniors' sensitive edits to a senior."""
