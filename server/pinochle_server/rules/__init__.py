"""The game as pure values: a move gives a new game, or a Refusal that names the rule."""
