"""Reads the strings that DRAW and PLAY take: letters, numbers, variables and X substrings."""

import re
from typing import Any

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.layout import find
from basic.interpreter.runtime.binding.binder import Binder
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.nodes import Let, Target
from basic.language.syntax.parser import parse
from basic.language.syntax.statements import split
from basic.language.values.convert import convert
from basic.language.values.integer import wrap
from basic.language.values.types import INTEGER, STRING, Type, Typed

_LONGEST_NAME = 40
_MOST_DIGITS = 5
_PLACE = re.compile(rb"[A-Za-z][A-Za-z0-9.]*[%!#$]?([(\[].*[)\]]|[(\[])?")
_DEEPEST = 32  # substrings within substrings


def illegal() -> BasicError:
    return BasicError(Error.ILLEGAL_FUNCTION_CALL)


class Macro:
    """Blanks mean nothing anywhere, and nor does letter case."""

    def __init__(self, binder: Binder, text: bytes) -> None:
        self._binder = binder
        self._text, self._position = text, 0
        self._callers: list[tuple[bytes, int]] = []

    def command(self) -> str:
        """The next command's letter, or nothing at the very end."""
        while True:
            letter = self.take()
            if letter == "X":
                self._call(self._variable(STRING))
            elif letter or not self._callers:
                return letter
            else:
                self._text, self._position = self._callers.pop()

    def peek(self) -> str:
        while self._text.startswith(b" ", self._position):
            self._position += 1
        return self._text[self._position : self._position + 1].upper().decode("latin-1")

    def take(self) -> str:
        character = self.peek()
        self._position += len(character)
        return character

    def take_if(self, *characters: str) -> str:
        return self.take() if self.peek() in characters else ""

    def optional_number(self) -> int | None:
        following = self.peek()
        return None if not following or "A" <= following <= "Z" else self.number()

    def required_number(self) -> int:
        if (number := self.optional_number()) is None:
            raise illegal()
        return number

    def required_byte(self) -> int:
        """Most commands see only the low byte of their number."""
        return self.required_number() & 0xFF

    def number(self) -> int:
        """Signs and digits, or = and a variable."""
        if not self.peek():
            raise illegal()
        if sign := self.take_if("+", "-"):
            return wrap(-self.number()) if sign == "-" else self.number()
        return int(self._variable(INTEGER)) if self.take_if("=") else self.digits()

    def digits(self) -> int:
        """A number without a sign, and a semicolon if one ends it. No digits at all make 0."""
        digits = ""
        while digit := self.take_if(*"0123456789"):
            digits += digit
            if len(digits) == _MOST_DIGITS and self.peek():  # so long a number must come last
                raise illegal()
        self.take_if(";")
        return wrap(int(digits or 0))

    def _call(self, text: bytes) -> None:
        if len(self._callers) == _DEEPEST:
            raise BasicError(Error.OUT_OF_MEMORY)
        self._binder.machine.host.poll()  # substrings can multiply into a very long job
        self._binder.machine.keyboard.check_break()
        self._callers.append((self._text, self._position))
        self._text, self._position = text, 0

    def _variable(self, type_: Type) -> Any:
        """A name and a semicolon, or the three bytes that VARPTR$ gives."""
        pointer = self._text[self._position : self._position + 3]
        if len(pointer) == 3 and pointer[0] <= 8:
            self._position += 3
            found = find(self._binder.machine.space, int.from_bytes(pointer[1:], "little"))
            if found is None:
                raise illegal()
            slot = found[0]
            return convert(Typed(slot.type, slot.value), type_)
        name, semicolon, _ = self._text[self._position :].partition(b";")
        self._position += len(name) + 1
        name = name.replace(b" ", b"")
        place = _PLACE.match(name)  # anything between it and the semicolon is passed over
        if not (semicolon and place and len(name) < _LONGEST_NAME):
            raise illegal()
        return self._binder.value(_as_place(place[0]), type_)()


def _as_place(name: bytes) -> Target:
    tree = parse(split(crunch(name + b"=0")[1])[0]).tree
    if not isinstance(tree, Let):
        raise illegal()
    return tree.target
