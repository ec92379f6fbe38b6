"""The keyboard: its keys, the shift state, Ctrl+Break and trapped keys."""

from collections.abc import Callable
from typing import Protocol

from basic.base.errors import Break
from basic.pc.input.key_buffer import HEAD, TAIL, KeyBuffer, TypedAhead
from basic.pc.input.keys import BREAK, Shift, physical_key

LOCKS = Shift.SCROLL_LOCK | Shift.NUM_LOCK | Shift.CAPS_LOCK | Shift.INSERT


class KeyLine:
    """The keyboard's interrupt line: the host signals on it, and the machine listens.

    `trap` is ON KEY's hook. It is given the scan code and shift state of each key as it is
    pressed, and returns True to swallow the key.
    """

    def __init__(self, call_attention: Callable[[], None]) -> None:
        self.call_attention = call_attention  # wakes the run loop
        self.break_pressed = False
        self.last_scan = 0  # as port 60h shows it: 128 is added once the key is let go
        self.locks_flipped = 0  # those that a program has set against the real keys
        self.trap: Callable[[int, int], bool] | None = None
        self.on_discard: list[Callable[[], None]] = []

    @property
    def swaps_case(self) -> bool:
        return bool(self.locks_flipped & Shift.CAPS_LOCK)

    def intercept(self, key: int, shift: int = 0) -> bool:
        """A key goes down. True if it acts at once and is not typed."""
        scan, implied = physical_key(key)
        self.last_scan = scan
        if self.trap and self.trap(scan, (shift or implied) ^ self.locks_flipped):
            return True
        if key != BREAK:
            return False
        self.discard_pending()
        self.break_pressed = True
        self.call_attention()
        return True

    def check_break(self) -> None:
        """Raise Break, once, if Ctrl+Break has been pressed."""
        if self.break_pressed:
            self.break_pressed = False
            raise Break

    def discard_pending(self) -> None:
        """Has those who hold keys back forget them."""
        for discard in self.on_discard:
            discard()


class KeySupply(TypedAhead, Protocol):
    def read_key(self) -> int:
        """The next key's BIOS code, waiting for it if need be."""

    def poll_key(self) -> int | None:
        """The next key's BIOS code, if one has been typed."""

    def shift_state(self) -> int:
        """The `keys.Shift` bits of the keys held down or locked."""


class Keyboard:
    """Takes the keys in the BIOS's buffer, and then the host's."""

    def __init__(self, host: KeySupply, line: KeyLine, ram: bytearray) -> None:
        self.host, self.line = host, line
        self.buffer = KeyBuffer(ram, host)
        self.call_attention, self.check_break = line.call_attention, line.check_break
        line.on_discard.append(self._discard)
        self.extra_function_keys = 0  # after F10
        self.is_trapped = False  # ON KEY or ON STRIG is waiting for something
        self._peeked: int | None = None  # taken from the host, and not yet by the program

    def read(self) -> int:
        """Wait for a key, and give its BIOS code."""
        return self._take_held() or self.host.read_key()

    def poll(self) -> int | None:
        return self._take_held() or self.host.poll_key()

    def peek(self) -> int | None:
        """Polls, but leaves the key to be read."""
        if not self._peeked and (key := next(filter(None, self.buffer.codes()), None)):
            return key
        self._peeked = self.poll()
        return self._peeked

    def write_buffer(self, address: int, byte: int) -> None:
        if address in (HEAD, TAIL):
            self._peeked = None
        self.buffer.write(address, byte)

    @property
    def shift_state(self) -> int:
        """The byte at 0:417h. Programs poke it to switch Caps Lock and Num Lock."""
        return self.host.shift_state() ^ self.line.locks_flipped

    @shift_state.setter
    def shift_state(self, state: int) -> None:
        self.line.locks_flipped = int((self.host.shift_state() ^ state) & LOCKS)

    def _discard(self) -> None:
        self._peeked = None
        self.buffer.clear()

    def _take_held(self) -> int | None:
        key, self._peeked = self._peeked, None
        return key or self.buffer.take()
