"""Agents and skills for user interfaces."""
