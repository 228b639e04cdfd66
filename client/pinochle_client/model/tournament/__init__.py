"""A tournament, as its players and onlookers see it."""
