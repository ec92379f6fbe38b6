"""A command line, taken apart."""

import re
from typing import NamedTuple

_PIECES = re.compile(rb'(>>|[<>])[ \t]*([^ \t<>|]*)|(\|)|("[^"]*"|[^<>|])')
# A name may run straight into what follows it: DIR/W, CD\, CD.. and ECHO.
_NAME = re.compile(rb"[ \t,;=@]*([A-Za-z]:(?= *$)|[^ \t,;=/\\.+]*)(.*)", re.DOTALL)
_WORDS = re.compile(rb"/\+?[^ \t,;=/+]*|\+|[^ \t,;=/+]+")


class CommandError(Exception):
    """Ends a command, with DOS's words for what went wrong."""


class Command(NamedTuple):
    name: bytes  # in capitals
    tail: bytes  # all that follows the name

    @property
    def words(self) -> list[bytes]:
        """A switch and a + are words, with or without blanks around them."""
        return _WORDS.findall(self.tail)

    def paths(self, least: int, most: int) -> list[bytes]:
        found = [word for word in self.words if not word.startswith(b"/")]
        if not least <= len(found) <= most:
            raise CommandError("Invalid number of parameters")
        return found

    def switches(self, known: bytes) -> set[bytes]:
        """The letters of those given, each of which must be among the `known`."""
        found = {word[1:].upper() for word in self.words if word.startswith(b"/")}
        if not all(len(letter) == 1 and letter in known for letter in found):
            raise CommandError("Invalid parameter")
        return found


class Pipeline(NamedTuple):
    commands: list[Command]
    source: bytes | None  # after <
    target: bytes | None  # after > or >>
    appends: bool


def parse(line: bytes) -> Pipeline:
    texts, source, target, appends = [b""], None, None, False
    for arrow, path, bar, text in _PIECES.findall(line):
        if arrow == b"<":
            source = path
        elif arrow:
            target, appends = path, arrow == b">>"
        elif bar:
            texts.append(b"")
        else:
            texts[-1] += text
    if len(texts) > 1 and not all(text.strip() for text in texts):
        raise CommandError("Syntax error")
    parts = (_NAME.findall(text)[0] for text in texts)
    return Pipeline([Command(name.upper(), tail) for name, tail in parts], source, target, appends)
