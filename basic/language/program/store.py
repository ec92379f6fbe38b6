"""The stored program: tokenised lines, by number."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage

START_ADDRESS = 0x126E  # where the original keeps the first line, with its default switches
LINE_OVERHEAD = 5  # the address of the next line, the line number and a closing zero


class SourceFile(NamedTuple):
    """A program's file, and what it held when it was loaded or saved."""

    path: Path  # as the user would write it: games.zip/DONKEY.BAS
    data: bytes


class Program:
    """Lines in order of number.

    `lines` is for reading; change it through the methods. `revision` grows with every change,
    so that whatever was worked out from the text can tell when it is stale.

    A tokenised file loads with one byte too many, its `slack`, which takes room and is saved again.
    `unspelt` has the true text of lines with a ? for what its `codepage` lacks.
    `warnings` are what the original prints while it loads the listing, and `source` is its file.
    """

    def __init__(self, lines: Iterable[tuple[int, bytes]] = (), protected: bool = False) -> None:
        self.lines: dict[int, bytes] = {}
        self.protected = protected
        self.revision = 0
        self.slack = b""
        self.source: SourceFile | None = None
        self.warnings: list[str] = []
        self.codepage: Codepage | None = None
        self.unspelt: dict[int, str] = {}
        self._remains = b""
        self._numbers: list[int] = []
        self._line_bytes = 0
        for number, code in lines:
            self.put(number, code)

    @property
    def size(self) -> int:
        """The bytes it takes in memory, with the two zeros that end it."""
        return self._line_bytes + 2 + len(self.slack)

    def first(self) -> int | None:
        return self._number_at(0)

    def after(self, number: int) -> int | None:
        return self._number_at(bisect_right(self._numbers, number))

    def _number_at(self, index: int) -> int | None:
        return self._numbers[index] if index < len(self._numbers) else None

    def numbers(self, first: int = 0, last: int = 0xFFFF) -> list[int]:
        """The line numbers from `first` to `last`, in order."""
        return self._numbers[bisect_left(self._numbers, first) : bisect_right(self._numbers, last)]

    def items(self) -> list[tuple[int, bytes]]:
        """Each line's number and tokens, in order."""
        return [(number, self.lines[number]) for number in self._numbers]

    def put(self, number: int, code: bytes) -> None:
        """Adds a line, or replaces the one with that number."""
        if number in self.lines:
            self._line_bytes -= len(self.lines[number]) + LINE_OVERHEAD
        else:
            insort(self._numbers, number)
        self.lines[number] = code
        self._line_bytes += len(code) + LINE_OVERHEAD
        self.revision += 1

    def spell(self, number: int, unspelt: str) -> None:
        self.unspelt.pop(number, None)
        if unspelt:
            self.unspelt[number] = unspelt

    def delete(self, first: int, last: int) -> None:
        start, stop = bisect_left(self._numbers, first), bisect_right(self._numbers, last)
        for number in self._numbers[start:stop]:
            self._line_bytes -= len(self.lines.pop(number)) + LINE_OVERHEAD
        del self._numbers[start:stop]
        self.revision += 1

    def clear(self) -> None:
        self._remains = self.in_memory()
        self.delete(0, 0xFFFF)
        self.protected, self.slack, self.unspelt = False, b"", {}

    def replace(self, other: "Program") -> None:
        """Takes the lines of `other`, and its protection."""
        lines, self.protected = other.items(), other.protected
        self.delete(0, 0xFFFF)
        for number, code in lines:
            self.put(number, code)

    def in_memory(self) -> bytes:
        """The image, and behind it what is left of earlier programs: NEW only ends the list."""
        image = self.image() + self.slack
        return image + self._remains[len(image) :]

    def image(self, address: int = START_ADDRESS) -> bytes:
        """The bytes that the original would hold from `address` on: a linked list of lines."""
        image = bytearray()
        for number, code in self.items():
            address += len(code) + LINE_OVERHEAD
            link = address & 0xFFFF or 1  # a zero link would end the program
            image += link.to_bytes(2, "little") + number.to_bytes(2, "little") + code + b"\0"
        return bytes(image) + b"\0\0"
