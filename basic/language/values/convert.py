"""Conversions between the types, and between numbers and their bytes in memory."""

from collections.abc import Callable
from typing import Any, NoReturn

from basic.base.errors import BasicError, Error
from basic.language.values import double, integer, single
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING, Type, Typed

Converter = Callable[[Any], Any]

_CONVERTERS: dict[tuple[Type, Type], Converter] = {
    (INTEGER, DOUBLE): double.from_single,
    (SINGLE, INTEGER): integer.from_single,
    (SINGLE, DOUBLE): double.from_single,
    (DOUBLE, INTEGER): integer.from_double,
    (DOUBLE, SINGLE): double.to_single,
}
_PACKERS: dict[Type, Callable[[Any], bytes]] = {
    INTEGER: integer.to_bytes,
    SINGLE: single.to_bytes,
    DOUBLE: double.to_bytes,
}
_UNPACKERS: dict[Type, Callable[[bytes], Any]] = {
    INTEGER: integer.from_bytes,
    SINGLE: single.from_bytes,
    DOUBLE: double.from_bytes,
}


def converter(source: Type, target: Type) -> Converter | None:
    """What turns a `source` value into a `target` one, or None if it already is one."""
    if (source is STRING) != (target is STRING):
        return _mismatch
    return _CONVERTERS.get((source, target))


def convert(typed: Typed, target: Type) -> Any:
    change = converter(typed.type, target)
    return change(typed.value) if change else typed.value


def to_bytes(type: Type, value: Any) -> bytes:
    """A number as it lies in memory."""
    return _PACKERS[type](value)


def from_bytes(type: Type, data: bytes) -> Any:
    return _UNPACKERS[type](data)


def _mismatch(value: object) -> NoReturn:
    raise BasicError(Error.TYPE_MISMATCH)
