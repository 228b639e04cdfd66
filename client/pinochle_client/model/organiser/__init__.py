"""The organiser's console and orders."""
