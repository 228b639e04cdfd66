"""What is worked out from the history when someone asks. None of it is stored."""
