"""Sockets: listening, connections and their limits."""
