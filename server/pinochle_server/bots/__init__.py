"""Bots: each turns one seat's Sight into a move."""
