"""PRINT USING: a template's fields, and numbers made to fit them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from basic.base.errors import BasicError, Error
from basic.language.values import double, tens
from basic.language.values.formatting import exponent_text, number_text
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING, Type, Typed

_MOST_PLACES = 24
_INTEGER_DIGITS = 5
_TOO_LARGE = 10**16
_PIECE = re.compile(
    rb"""(?P<text> [!&] | \\\ *\\ )
       | (?P<plus> \+ )?
         (?: (?P<whole> (?: \*\*\$? | \$\$ | \# ) [\#,]* ) (?P<fraction> \.\#* )?
           | (?P<bare> \.\#+ ) )
         (?P<carets> \^{4} )? (?(plus) | (?P<sign> [-+] )? )
       | _? (?P<literal> . )""",
    re.VERBOSE | re.DOTALL,
)


class Template:
    """A template: the text it starts with, and each field with the text that follows it."""

    def __init__(self, template: bytes) -> None:
        if not template:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        self.template, self._start = template, b""
        self._fields: list[tuple[Callable[[Type, Any], bytes], bytes]] = []
        for piece in _PIECE.finditer(template):
            if piece["text"]:
                self._fields.append((partial(_format_text, piece[0]), b""))
            elif not piece["literal"]:
                self._fields.append((_NumberField(piece).format, b""))
            elif self._fields:
                field, text = self._fields.pop()
                self._fields.append((field, text + piece["literal"]))
            else:
                self._start += piece["literal"]

    def print(self, values: Sequence[Callable[[], Typed]], write: Callable[[bytes], None]) -> None:
        """When the fields run out, the template starts again."""
        fields = self._fields
        for index, value in enumerate(values):
            if self._start and not index % (len(fields) or 1):
                write(self._start)
            if not fields:
                raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
            field, text = fields[index % len(fields)]
            write(field(*value()))
            if text:
                write(text)


def _format_text(field: bytes, type_: Type, value: Any) -> bytes:
    if type_ is not STRING:
        raise BasicError(Error.TYPE_MISMATCH)
    width = len(value if field == b"&" else field)
    return bytes(value[:width].ljust(width))


class _NumberField:
    def __init__(self, piece: re.Match[bytes]) -> None:
        whole, fraction = piece["whole"] or b"", piece["fraction"] or piece["bare"] or b""
        self.left = len(whole) + bool(piece["plus"])  # places before the point
        self.point, self.decimals = fraction[:1], len(fraction[1:])
        self.fill = b"*" if b"*" in whole else b" "
        self.dollar = b"$" * (b"$" in whole)
        self.commas, self.scientific = b"," in whole, bool(piece["carets"])
        self.plus = b"+" in (piece["plus"], piece["sign"])
        self.trailing_sign = bool(piece["sign"])

    def format(self, type_: Type, value: Any) -> bytes:
        if self.left + len(self.point) + self.decimals > _MOST_PLACES:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if type_ is STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        if self.scientific:
            whole, rest, room = self._scientific(SINGLE if type_ is INTEGER else type_, abs(value))
        elif abs(value) >= (_TOO_LARGE * double.ONE if type_ is DOUBLE else _TOO_LARGE):
            return b"%" + number_text(type_, abs(value))  # the sign is lost
        else:
            whole, rest, room = self._fixed(type_, abs(value))
        return self._fit(b"-" if value < 0 else b"+" * self.plus, whole, rest, room)

    def _fit(self, sign: bytes, whole: bytes, rest: bytes, room: int) -> bytes:
        """`room` is how many places the digits were given before the point, with leading zeros."""
        before, after = (b"", sign or b" ") if self.trailing_sign else (sign, b"")
        before += self.dollar
        # There is one more place for a sign, which is lost if a dollar or a zero takes it.
        if (excess := len(before) + (len(whole) or 1) - room - 1) > 0:
            before = before[excess:]
        # A lone zero before the point is left out if that makes the number fit.
        has_digits = self.decimals or rest.startswith(b"E")  # but a D gets its zero
        if not whole and (not has_digits or (self.point and len(before) < self.left)):
            whole = b"0"
        front = before + whole
        return (
            (front.rjust(self.left, self.fill) if len(front) <= self.left else b"%" + front)
            + rest
            + after
        )

    def _fixed(self, type_: Type, x: Any) -> tuple[bytes, bytes, int]:
        if type_ is INTEGER or not x:
            units, held = int(x) * 10**self.decimals, _INTEGER_DIGITS
        else:
            scaled, exponent = tens.bracket(type_, x)
            units = _shifted(type_, scaled, exponent + self.decimals)
            held = tens.DIGITS[type_] + max(exponent, -self.decimals)
        whole, fraction = divmod(units, 10**self.decimals)
        digits = (f"{whole:,}" if self.commas else str(whole)).encode().lstrip(b"0")
        commas = max(held, 0) // 3 if self.commas else 0  # one may stand before the first digit
        return digits, self._fraction(fraction), max(held, self.left) + commas

    def _scientific(self, type_: Type, x: Any) -> tuple[bytes, bytes, int]:
        places = self.left - (self.left and not self.trailing_sign)  # one is kept for the sign
        wanted, held = places + self.decimals, tens.DIGITS[type_]
        units = exponent = 0
        if x:
            scaled, exponent = tens.bracket(type_, x)
            units, exponent = _shifted(type_, scaled, wanted - held), exponent + held - places
            if wanted < held and units >= 10**wanted:
                units, exponent = units // 10, exponent + 1
        whole, fraction = divmod(units, 10**self.decimals)
        rest = self._fraction(fraction) + exponent_text(type_, exponent)
        return b"%d" % whole if whole else b"", rest, places + max(held - wanted, 0)

    def _fraction(self, units: int) -> bytes:
        return self.point + (b"%0*d" % (self.decimals, units) if self.decimals else b"")


def _shifted(type_: Type, x: Any, places: int) -> int:
    """`x` times ten to the `places`, rounded. Digits are taken off one by one."""
    for _ in range(-places):
        x = tens.tenth(type_, x)
    return tens.rounded(type_, x) * (10**places if places > 0 else 1)
