"""The web gateway: the same model, drawn as HTML for guests who have only a browser."""
