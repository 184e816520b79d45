"""Agents and skills for delivery and operations."""
