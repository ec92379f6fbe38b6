"""The keyboard: its keys, the shift state, Ctrl+Break and trapped keys."""

from collections.abc import Callable
from typing import Protocol

from basic.base.errors import Break
from basic.pc.input.key_buffer import HEAD, TAIL, KeyBuffer, TypedAhead
from basic.pc.input.keys import BREAK, ENTER, Shift, physical_key

LOCKS = Shift.SCROLL_LOCK | Shift.NUM_LOCK | Shift.CAPS_LOCK | Shift.INSERT


class KeySupply(TypedAhead, Protocol):
    """What the keyboard needs of the host."""

    def read_key(self) -> int:
        """The next key's BIOS code, waiting for it if need be."""

    def poll_key(self) -> int | None:
        """The next key's BIOS code, if one has been typed."""

    def can_finish_line(self) -> bool:
        """False if the editor is reading a line, and the run has no keys left to end it with."""

    def shift_state(self) -> int:
        """The `keys.Shift` bits of the keys held down or locked."""


class Keyboard:
    """Takes the keys in the BIOS's buffer, and then the host's.

    `trap` is ON KEY's hook. It is given the scan code and shift state of each key as it is
    pressed, and returns True to swallow the key. `call_attention` wakes the run loop.
    """

    def __init__(self, host: KeySupply, call_attention: Callable[[], None], ram: bytearray) -> None:
        self.host = host
        self.buffer = KeyBuffer(ram, host)
        self.call_attention = call_attention
        self.break_pressed = False
        self.last_scan = 0  # as port 60h shows it: 128 is added once the key is let go
        self.extra_function_keys = 0  # after F10
        self.is_trapped = False  # ON KEY or ON STRIG is waiting for something
        self.trap: Callable[[int, int], bool] | None = None
        self.on_discard: list[Callable[[], None]] = []
        self._locks_flipped = 0
        self._peeked: int | None = None  # taken from the host, and not yet by the program

    def read(self) -> int:
        """Wait for a key, and give its BIOS code."""
        if self.buffer and not self._has_line_waiting() and not self.host.can_finish_line():
            self.buffer.clear()  # the run ends here, with a clean prompt (key_stuffing)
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

    def check_break(self) -> None:
        """Raise Break, once, if Ctrl+Break has been pressed."""
        if self.break_pressed:
            self.break_pressed = False
            raise Break

    def intercept(self, key: int, shift: int = 0) -> bool:
        """Called by the host as a key goes down. True if it acts at once and is not typed."""
        scan, implied = physical_key(key)
        self.last_scan = scan
        if self.trap and self.trap(scan, (shift or implied) ^ self._locks_flipped):
            return True
        if key != BREAK:
            return False
        self.discard_pending()
        self.break_pressed = True
        self.call_attention()
        return True

    @property
    def shift_state(self) -> int:
        """The byte at 0:417h. Programs poke it to switch Caps Lock and Num Lock."""
        return self.host.shift_state() ^ self._locks_flipped

    @shift_state.setter
    def shift_state(self, state: int) -> None:
        self._locks_flipped = int((self.host.shift_state() ^ state) & LOCKS)

    @property
    def caps_lock_flipped(self) -> bool:
        """Whether a program has set Caps Lock against the real key."""
        return bool(self._locks_flipped & Shift.CAPS_LOCK)

    def discard_pending(self) -> None:
        """Has those who hold keys back forget them."""
        self._peeked = None
        self.buffer.clear()
        for discard in self.on_discard:
            discard()

    def _take_held(self) -> int | None:
        key, self._peeked = self._peeked, None
        return key or self.buffer.take()

    def _has_line_waiting(self) -> bool:
        return any(key & 0xFF == ENTER & 0xFF for key in self.buffer.codes())
