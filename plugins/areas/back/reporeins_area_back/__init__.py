"""Agents and skills for servers and their data."""
