"""Numbers that a player types: which of them a request takes, and what to say of any other."""

from msgspec import Struct
from msgspec.inspect import IntType, StructType, UnionType, type_info

from pinochle_client.text.i18n import _

MOST_DIGITS = 9


def allowed(message: type[Struct], field: str) -> range:
    """As the protocol declares them."""
    info = type_info(message)
    assert isinstance(info, StructType)
    [declared] = [each.type for each in info.fields if each.name == field]
    kinds = declared.types if isinstance(declared, UnionType) else [declared]
    [number] = [each for each in kinds if isinstance(each, IntType)]
    return range(number.ge or 0, (number.le or 0) + 1, number.multiple_of or 1)


def read(text: str, numbers: range) -> int | None:
    """None unless the whole text is one of these numbers, in any script's digits."""
    digits = text.strip()
    if digits.isdecimal() and len(digits) <= MOST_DIGITS and int(digits) in numbers:
        return int(digits)
    return None


def advice(numbers: range) -> str:
    ends = {"least": numbers[0], "most": numbers[-1]}
    if numbers.step == 1:
        return _("Type a whole number from {least} to {most}.", **ends)
    return _("Type a number from {least} to {most}, in steps of {step}.", **ends, step=numbers.step)
