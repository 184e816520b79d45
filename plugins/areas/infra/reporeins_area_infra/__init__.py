"""Agents and skills for cloud infrastructure."""
