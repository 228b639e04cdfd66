"""Translation, and the game in sentences and rows."""
