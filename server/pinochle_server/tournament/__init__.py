"""Duplicate tournaments: entries, rounds and standings."""
