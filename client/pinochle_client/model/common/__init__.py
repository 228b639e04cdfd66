"""What can be done in every place."""
