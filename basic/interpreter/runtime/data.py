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
        self._number = bisect_left(self._all(), (line,)) if line else 0
        self._position = 0
        self._last_number: int | None = None  # where in this DATA statement one was read

    def peek(self, type_: Type, recover: Callable[[SoftError], Any]) -> Any:
        """The next item, which is not used up until `advance`."""
        try:
            line, offset, text = self._all()[self._number]
        except IndexError:
            raise BasicError(Error.OUT_OF_DATA) from None
        try:
            value, self._end = read_item(text, self._position, type_)
        except SoftError as error:
            value, self._end = recover(error)
        if type_ is STRING:
            if b":" in value and not text[self._position :].lstrip(b" ").startswith(b'"'):
                # A stray quote hid this colon from the cruncher, but it still ends the DATA.
                value = value.partition(b":")[0].rstrip(b" ")
                self._end = len(text)
            return self._text.literal(line, offset + text.find(value, self._position), value)
        if value or has_digits(text, self._position):
            self._last_number = self._position
        elif type_ is DOUBLE and self._last_number is not None:
            return with_leftovers(value, text[self._last_number :])
        return value

    def advance(self) -> None:
        """Moves past the item just read, unless something other than a comma follows it."""
        line, offset, text = self._statements[self._number]
        if self._end == len(text):
            self._number, self._position, self._last_number = self._number + 1, 0, None
        elif text.startswith(b",", self._end):
            self._position = self._end + 1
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
