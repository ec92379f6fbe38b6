"""BASIC's four types, and the Python values that stand for them.

A value does not carry its type: the binder knows it from the program's text.

INTEGER  an int, -32768 to 32767
SINGLE   a float that fits 24 bits of mantissa (an int that fits may stand in for it)
DOUBLE   an int, the number times 2**184: 56 bits of mantissa do not fit a float
STRING   bytes, at most 255
"""

from enum import Enum
from typing import Any, NamedTuple


class Type(Enum):
    """A type, by its suffix. `size` is the bytes a variable of it takes."""

    size: int
    __hash__ = object.__hash__  # types are keys of tables, and an Enum's own hash is slow

    def __new__(cls, suffix: str, size: int = 0) -> "Type":
        member = object.__new__(cls)
        member._value_ = suffix
        member.size = size
        return member

    INTEGER = "%", 2
    SINGLE = "!", 4
    DOUBLE = "#", 8
    STRING = "$", 3


INTEGER, SINGLE, DOUBLE, STRING = Type.INTEGER, Type.SINGLE, Type.DOUBLE, Type.STRING
LONGEST_STRING = 255


class Typed(NamedTuple):
    """A value with its type, for the few places that take any."""

    type: Type
    value: Any
