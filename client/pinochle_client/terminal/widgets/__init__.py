"""Drawing and input, with no knowledge of the game."""
