"""What makes the expert's weights. It is not in the wheel."""
