"""The connection to a server, the session on it, and finding one."""
