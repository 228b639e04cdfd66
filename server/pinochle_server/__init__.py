"""The table server. Its interface is the `pinochle-server` command and the wire protocol."""

__all__: list[str] = []
