"""The pointer that READ moves through the DATA statements."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple

from basic.base.errors import BasicError, Error, SoftError
from basic.interpreter.memory.program_text import ProgramText
from basic.language.program.store import Program
from basic.language.syntax.statements import split
from basic.language.syntax.tokens import TOKENS
from basic.language.values.items import has_digits, read_item, with_leftovers
from basic.language.values.types import DOUBLE, STRING, Type


class _Items(NamedTuple):
    """The text of one DATA statement."""

    line: int
    offset: int
    text: bytes


class Data:
    def __init__(self, program: Program, text: ProgramText) -> None:
        self._program, self._text = program, text
        self._revision = -1
        self._statements: list[_Items] = []
        self.restore()

    def restore(self, line: int = 0) -> None:
        # Which DATA statement, where in it, and where in it a number was last read.
        number = bisect_left(self._all(), (line,)) if line else 0
        self.pointer: tuple[int, int, int | None] = number, 0, None

    def peek(self, type_: Type, recover: Callable[[SoftError], Any]) -> Any:
        """The next item, which is not used up until `advance`."""
        number, position, last_number = self.pointer
        try:
            line, offset, text = self._all()[number]
        except IndexError:
            raise BasicError(Error.OUT_OF_DATA) from None
        try:
            value, self._end = read_item(text, position, type_)
        except SoftError as error:
            value, self._end = recover(error)
        if type_ is STRING:
            if b":" in value and not text[position:].lstrip(b" ").startswith(b'"'):
                # A stray quote hid this colon from the cruncher, but it still ends the DATA.
                value = value.partition(b":")[0].rstrip(b" ")
                self._end = len(text)
            return self._text.literal(line, offset + text.find(value, position), value)
        if value or has_digits(text, position):
            self.pointer = number, position, position
        elif type_ is DOUBLE and last_number is not None:
            return with_leftovers(value, text[last_number:])
        return value

    def advance(self) -> None:
        """Moves past the item just read, unless something other than a comma follows it."""
        number, _, last_number = self.pointer
        line, offset, text = self._statements[number]
        if self._end == len(text):
            self.pointer = number + 1, 0, None
        elif text.startswith(b",", self._end):
            self.pointer = number, self._end + 1, last_number
        else:
            raise BasicError(Error.SYNTAX, line, offset=offset + self._end)

    def _all(self) -> list[_Items]:
        if self._revision != self._program.revision:
            self._revision = self._program.revision
            self._statements = [
                _Items(number, span.lexemes[1].start, span.lexemes[1].value)
                for number, tokens in self._program.items()
                if TOKENS["DATA"] in tokens
                for span in split(tokens)
                if span.keyword == "DATA" and not span.joined
            ]
        return self._statements
