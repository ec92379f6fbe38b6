"""Numbers as GW-BASIC's data files hold them. Each function is named after BASIC's own."""

from collections.abc import Callable
from typing import Any

from basic.base.errors import BasicError, Error
from basic.language.values import double, integer, single


def cvi(data: bytes) -> int:
    """The integer that MKI$ made these two bytes of."""
    return integer.from_bytes(_exactly(2, data))


def cvs(data: bytes) -> float:
    """The single that MKS$ made these four bytes of, exactly."""
    return float(single.from_bytes(_exactly(4, data))) or 0.0


def cvd(data: bytes) -> float:
    """The double that MKD$ made these eight bytes of, rounded from 56 bits to a float's 53."""
    return double.to_float(double.from_bytes(_exactly(8, data)))


def mki(number: float) -> bytes:
    """Two bytes. A fraction is rounded as BASIC rounds it."""
    return integer.to_bytes(_fitted(integer.from_single, number))


def mks(number: float) -> bytes:
    """The four bytes of the nearest single."""
    return single.to_bytes(_fitted(single.from_float, number))


def mkd(number: float) -> bytes:
    """Eight bytes."""
    return double.to_bytes(_fitted(double.from_float, number))


def _exactly(size: int, data: bytes) -> bytes:
    if len(data := bytes(memoryview(data))) != size:
        raise ValueError(f"this takes {size} bytes, not {len(data)}")
    return data


def _fitted(convert: Callable[[Any], Any], number: float) -> Any:
    try:
        if abs(number) <= 1e39:  # which NaN is not
            return convert(number)
    except BasicError:
        pass
    raise BasicError(Error.OVERFLOW)
