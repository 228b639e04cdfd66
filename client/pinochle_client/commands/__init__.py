"""One file for each `pinochle` command, and what they share."""
