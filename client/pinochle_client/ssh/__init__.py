"""The ssh gateway: the same client, run here for guests who have nothing installed."""
