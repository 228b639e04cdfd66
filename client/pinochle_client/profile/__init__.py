"""A player's own files: settings, identity and house rules."""
