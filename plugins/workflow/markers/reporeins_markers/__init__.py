"""Prompt markers for a hint, feedback or an extension."""
