"""One table as an immutable value: seating, play, the clock, pauses, presence, claims and views."""
