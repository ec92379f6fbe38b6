"""How INPUT#, LINE INPUT# and INPUT$ cut a stream of bytes into values."""

from collections.abc import Callable, Sequence

from basic.base.errors import BasicError, Error
from basic.interpreter.runtime.files.channel import CR, LF, Channel, FileMode

LONGEST = 255
BLANK, COMMA, QUOTE, NUL = b" ", b",", b'"', b"\0"


class Reader(Channel):
    """A channel that can be read. Its kinds only have to supply the bytes."""

    mode = FileMode.INPUT

    def next_byte(self) -> bytes:
        """Take one byte, or nothing at the end of the file."""
        raise NotImplementedError

    def put_back(self, byte: bytes) -> None:
        """Undo the last `next_byte`, which gave `byte`."""
        raise NotImplementedError

    def read(self, count: int) -> bytes:
        return b"".join([self._required_byte() for _ in range(count)])

    def read_line(self) -> bytes:
        return self._read_bare(self._required_byte(), ends=b"")

    def read_number(self) -> bytes:
        """The text of a number, which a blank ends as well as a comma."""
        return self._read_bare(self._first_of_item(), ends=BLANK + COMMA)

    def read_string(self) -> bytes:
        byte = self._first_of_item()
        return self._read_quoted() if byte == QUOTE else self._read_bare(byte, COMMA).rstrip(BLANK)

    def fill(self, fills: Sequence[Callable[["Reader"], None]]) -> None:
        """One INPUT#, each of whose `fills` reads an item."""
        for fill in fills:
            fill(self)

    def _required_byte(self) -> bytes:
        if byte := self.next_byte():
            return byte
        raise BasicError(Error.INPUT_PAST_END)

    def _first_of_item(self) -> bytes:
        while (byte := self._required_byte()) == BLANK:
            pass
        return byte

    def _read_quoted(self) -> bytes:
        text = b""
        while len(text) < LONGEST and (byte := self.next_byte()):
            if byte == QUOTE:
                self._skip_separator()
                break
            if byte != NUL:
                text += byte
        return text

    def _read_bare(self, byte: bytes, ends: bytes) -> bytes:
        """Read on from `byte` to CR or one of `ends`.

        LF CR is how the editor continues a line, so there CR ends nothing. Only a whole line
        keeps those two; a number keeps the LF, which it passes over like a blank.
        """
        text = previous = b""
        dropped = NUL + (CR if ends else b"") + (LF if ends == COMMA else b"")
        while byte:
            if byte == CR and previous != LF:
                self._skip(LF)
                break
            if byte in ends:
                if byte == BLANK:
                    self._skip_separator()
                break
            if byte not in dropped:
                text += byte
                if len(text) == LONGEST:
                    break
            previous, byte = byte, self.next_byte()
        return text

    def _skip_separator(self) -> None:
        while self._skip(BLANK):
            pass
        if not self._skip(COMMA) and self._skip(CR):
            self._skip(LF)

    def _skip(self, wanted: bytes) -> bool:
        byte = self.next_byte()
        if byte and byte != wanted:
            self.put_back(byte)
        return byte == wanted
