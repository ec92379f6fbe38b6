"""A real serial port, or one of pyserial's URLs, as the cable of COM1 or COM2."""

import errno
import os
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from select import select
from typing import Any

import serial

from basic.pc.cable import BUSY, CARRIER, CTS, DSR, LOST, NOTHING, RING, Signals

_BACKLOG = 1 << 20  # bytes, both of those not yet asked for and of those kept for going back
_AHEAD = 0.05  # seconds' worth of bytes that the system may hold, and a stop must wait for
_PATIENCE, _REST = 0.5, 0.001  # seconds
_NO_LINES = (errno.ENOTTY, errno.EINVAL)  # a pseudo-terminal's answers
_BUSY = (errno.EBUSY, errno.EAGAIN)
# On Windows, pyserial gives the system's error only as text.
_WINDOWS_REFUSAL = re.compile(r"could not open port .*: (\w+)\(\d+, .(.*?)\.?., None, \d+\)")


class SerialCable:
    """`pc.cable.Cable` describes the methods."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._port: Any = None
        self.is_open = False
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.trouble, self._signals = "", Signals()
        self._arrived, self._first, self._given = bytearray(), 0, 0  # two positions
        self._unsent: deque[int] = deque()
        self._has_lines = self._can_select = False

    def restart(self, position: int) -> None:
        if self.is_open:
            self._exchange()
        self._arrived.clear()
        self.trouble, self._first, self._given = "", position, position

    def drive(self, signals: Signals) -> None:
        self._drain()
        self._signals = signals
        with self._guarded():
            if self.is_open:
                self._apply()
        self._exchange()

    def lines(self) -> int:
        self._exchange()
        with self._guarded():
            if self.is_open:
                port, lines = self._port, CTS | DSR | CARRIER
                if self._has_lines:
                    lines = CTS * port.cts | DSR * port.dsr | RING * port.ri | CARRIER * port.cd
                return int(lines | BUSY * (bool(self._unsent) or not self._has_room()))
        return LOST

    def send(self, byte: int) -> None:
        if len(self._unsent) < _BACKLOG:
            self._unsent.append(byte & self._mask)
        self._exchange()

    def byte_at(self, position: int) -> int:
        index = max(min(position, self._given) - self._first, 0)
        if index == len(self._arrived):
            self._exchange()
        if index == len(self._arrived):
            return LOST if self.trouble else NOTHING
        byte, self._given = self._arrived[index], max(self._given, self._first + index + 1)
        if index >= _BACKLOG:
            del self._arrived[0]
            self._first += 1
        return byte & self._mask

    def linger(self, seconds: float) -> None:
        until, count = time.monotonic() + seconds, len(self._arrived)
        while len(self._arrived) == count and time.monotonic() < until:
            time.sleep(_REST)
            self._exchange()

    def close(self) -> None:
        self._drain()
        self._hang_up()
        self._start_afresh()

    @property
    def _mask(self) -> int:
        return (1 << self._signals.bits) - 1

    def _connect(self) -> None:
        self._port = port = serial.serial_for_url(self._name, timeout=0, do_not_open=True)
        port.exclusive, port.baudrate = True, self._signals.baud
        port.dtr, port.rts = self._signals.dtr, self._signals.rts
        port.open()
        self.is_open = self._has_lines = True
        try:
            port.cts  # noqa: B018 - asking is the test
        except OSError as error:
            if error.errno not in _NO_LINES:
                raise
            self._has_lines = False
        with suppress(OSError):  # without a descriptor, a write waits for its one byte
            port.fileno()
            self._can_select, port.write_timeout = True, 0
        self._apply()

    def _apply(self) -> None:
        """Without handshake lines it is no real port, and refuses any other framing too."""
        port, signals = self._port, self._signals
        wanted: dict[str, object] = {"baudrate": signals.baud}
        if self._has_lines:
            wanted |= {
                "bytesize": signals.bits, "parity": signals.parity,
                "stopbits": (1.5 if signals.bits == 5 else 2) if signals.long_stop else 1,
                "dtr": signals.dtr, "rts": signals.rts, "break_condition": signals.is_break,
            }  # fmt: skip
        for name, value in wanted.items():
            if getattr(port, name) != value:
                setattr(port, name, value)

    def _exchange(self) -> None:
        with self._guarded():
            if not (self.is_open or self.trouble):
                self._connect()
            while self.is_open:
                while self._first + len(self._arrived) - self._given < _BACKLOG and (
                    data := self._port.read(4096)
                ):
                    self._arrived += data
                if not (self._unsent and self._has_room()):
                    break
                self._port.write(bytes([self._unsent.popleft()]))

    def _has_room(self) -> bool:
        if getattr(self._port, "out_waiting", 0) > self._signals.baud / 10 * _AHEAD:
            return False
        return not self._can_select or bool(select([], [self._port], [], 0)[1])

    def _drain(self) -> None:
        """Bytes must leave at the speed that they were sent for, and before the lines drop."""
        until = time.monotonic() + _PATIENCE
        while self.is_open and self._unsent and time.monotonic() < until:
            left = len(self._unsent)
            self.linger(_REST)
            until = time.monotonic() + _PATIENCE if len(self._unsent) < left else until
        with self._guarded():
            if self.is_open and self._has_lines and self._can_select:
                self._port.flush()

    def _hang_up(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unsent.clear()
            with suppress(OSError):
                self._port.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # pyserial lets each system's own kinds through
            fate = "has been unplugged or has failed" if self.is_open else "cannot be opened"
            self.trouble = f"{self._name} {fate}: {_cause(error)}"
            self._hang_up()


def _cause(error: Exception) -> str:
    number, refusal = getattr(error, "errno", None), _WINDOWS_REFUSAL.match(str(error))
    if number in _BUSY or (refusal and refusal[1] == "PermissionError"):
        return "another program is using it"
    return os.strerror(number) if number else refusal[2] if refusal else str(error)
