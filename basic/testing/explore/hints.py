"""Better answers, worked out from what a program compared the last ones with."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from typing import Any

Comparison = tuple[int, Any, Any]  # its site, and its operands
_TYPABLE = re.compile(rb"[ -~]{0,40}")


def number_text(number: float) -> str:
    return f"{number:.7g}".upper()


def as_number(item: str) -> float | None:
    with suppress(ValueError):
        if isfinite(number := float(item)):
            return number
    return None


def replacements(item: str, comparisons: list[Comparison]) -> Iterator[str]:
    """Where one operand is the item, or a part of it, the other is worth a try in its place."""
    number, text = as_number(item), item.encode().upper()
    codes = {float(code): chr(code) for code in text[:3] + item[:1].encode()}
    for _, left, right in comparisons:
        if type(left) is bytes:
            for own, other in ((left, right), (right, left)):
                yield from _for_text(item, text, own.upper(), other)
        elif left != right or left == number:
            for own, other in ((left, right), (right, left)):
                if own == number:
                    yield from (number_text(other + step) for step in (0, 0, -1, 1))
                elif own in codes and 8 <= other < 127:  # ASC of it
                    yield item.upper().replace(codes[own].upper(), chr(int(other)), 1)
                elif own == len(item) and number is None and 0 < other < 40:  # LEN of it
                    yield item.ljust(int(other), "A")[: int(other)]


def _for_text(item: str, text: bytes, own: bytes, other: bytes) -> Iterator[str]:
    if len(text) == 1 and own == text and 0 < len(other) <= 2 and not _TYPABLE.fullmatch(other):
        yield other.decode("latin-1")  # a key such as Esc or an arrow
    elif own == text and _TYPABLE.fullmatch(other):
        yield other.decode()
        if len(text) == 1 < len(other):  # INSTR may have looked for it among these
            yield from other.decode()
    elif own and own in text and _TYPABLE.fullmatch(other):
        for start in {text.index(own), text.rindex(own)}:
            yield item[:start] + other.decode() + item[start + len(own) :]


class Slopes:
    """Steers a number by how far each comparison was from going the other way.

    Two tries of one item give a line, and the next try is where that crosses zero.
    """

    def __init__(self) -> None:
        self._items: list[str] = []
        self._gaps: dict[int, float] = {}

    def aims(self, items: list[str], comparisons: list[Comparison]) -> Iterator[tuple[int, str]]:
        """Which item to change, and to what."""
        gaps = {site: a - b for site, a, b in reversed(comparisons) if type(a) is not bytes}
        before, old_gaps, self._items, self._gaps = self._items, self._gaps, items, gaps
        pairs = enumerate(zip(before, items, strict=False))
        changed = [(i, as_number(old), as_number(new)) for i, (old, new) in pairs if old != new]
        for index, old, new in changed if len(changed) == 1 else ():
            for site, gap in gaps.items():
                if old is not None and new is not None and old_gaps.get(site, gap) != gap:
                    aim = new - gap * (new - old) / (gap - old_gaps[site])
                    if abs(aim) < 1e9:
                        yield from ((index, number_text(it)) for it in (round(aim), round(aim, 2)))
