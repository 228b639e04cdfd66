"""What a player sees and may do now. It draws nothing: each front shows it, and passes input back."""
