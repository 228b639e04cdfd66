"""The terminal client. Its interface is the `pinochle` command."""

__all__: list[str] = []
