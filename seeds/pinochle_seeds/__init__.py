"""Preset deals that ship with the game, usable by name wherever a deals file is."""

from importlib import resources

__all__ = ["names", "read"]

_SUFFIX = ".deals"


def names() -> list[str]:
    files = resources.files(__name__).iterdir()
    return sorted(file.name.removesuffix(_SUFFIX) for file in files if file.name.endswith(_SUFFIX))


def read(name: str) -> bytes:
    """The deals file of that name; KeyError if there is none."""
    if name not in names():
        raise KeyError(name)
    return resources.files(__name__).joinpath(name + _SUFFIX).read_bytes()
