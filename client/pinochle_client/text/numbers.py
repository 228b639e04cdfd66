"""The numbers that a field may hold, and how to ask for one."""

from functools import cache

from msgspec.inspect import IntType, StructType, UnionType, type_info

from pinochle_client.text.i18n import _


@cache
def allowed_numbers(message: type, name: str) -> range:
    """For that field, as the protocol declares them."""
    info = type_info(message)
    assert isinstance(info, StructType)
    [declared] = [each.type for each in info.fields if each.name == name]
    kinds = declared.types if isinstance(declared, UnionType) else [declared]
    [number] = [each for each in kinds if isinstance(each, IntType)]
    return range(number.ge or 0, (number.le or 0) + 1, number.multiple_of or 1)


def what_to_type(allowed: range) -> str:
    ends = {"least": allowed[0], "most": allowed[-1]}
    if allowed.step == 1:
        return _("Type a whole number from {least} to {most}.", **ends)
    return _("Type a number from {least} to {most}, in steps of {step}.", **ends, step=allowed.step)
