"""What a running server leaves in its data folder, for that folder's owner alone."""

from msgspec import Struct


class Key(Struct, frozen=True):
    address: str  # from the server's own machine
    public: str
    secret: str  # for `organise`
    gateway: str | None = None  # for a gateway's `hello`
