"""What was released of `pinochle_protocol` and `pinochle_seeds` is still there."""

import inspect
import pkgutil
from pathlib import Path

import pytest
from msgspec import Struct

LINES = Path(__file__).with_name("released_names.txt").read_text("utf-8").splitlines()
RELEASED = {name: fields for name, *fields in (line.split() for line in LINES if not line.startswith("#"))}


def positional(value):
    if isinstance(value, type) and issubclass(value, Struct):
        return list(value.__match_args__)
    parameters = inspect.signature(value).parameters.values()
    return [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_exists_and_keeps_its_order(name):
    value, fields = pkgutil.resolve_name(name), RELEASED[name]
    if fields:
        assert positional(value)[: len(fields)] == fields
