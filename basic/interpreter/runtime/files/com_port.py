"""BASIC's driver for a serial port: the settings of OPEN "COM1:", the handshake and the buffer."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from basic.base.errors import BasicError, Error
from basic.interpreter.runtime.files.channel import ENDLESS
from basic.pc import uart as chip
from basic.pc.cable import CARRIER, CTS, DSR, LOST, NOTHING
from basic.pc.uart import Uart

_SPEEDS = (75, 110, 150, 300, 600, 1200, 1800, 2400, 4800, 9600, 19200)
_OPTION = r",(RS|LF|PE|BIN|ASC|(?:CS|DS|CD)\d{0,5})"
_SETTINGS = rf"(\d{{0,5}})(?:,([NOEMS]?)(?:,([4-8]?)(?:,(1\.5|[12]|)((?:{_OPTION})*))?)?)?(?<!,)"
_LINES = {"CS": (CTS, "CTS"), "DS": (DSR, "DSR"), "CD": (CARRIER, "carrier")}
_INTERRUPTS = 0x0B  # that the original asks of the chip


class ComSettings(NamedTuple):
    baud: int
    line_control: int
    patience: dict[str, int]  # milliseconds, by option; 0 if that line is not looked at
    options: frozenset[str]


def parse_settings(text: bytes) -> ComSettings:
    """What follows the colon."""
    if not (match := re.fullmatch(_SETTINGS, text.upper().replace(b" ", b"").decode("latin-1"))):
        hint = "the form is COM1:speed,parity,data,stop,options, as in COM1:9600,N,8,1,CS0,DS0"
        raise BasicError(Error.BAD_FILE_NAME, hint=hint)
    baud, parity, bits = int(match[1] or 300), match[2] or "E", int(match[3] or 7)
    if baud not in _SPEEDS:
        raise BasicError(Error.BAD_FILE_NAME, hint=f"the speeds are {str(_SPEEDS)[1:-1]}")
    options = re.findall(_OPTION, match[5] or "")
    if bits == (4 if parity == "N" else 8):
        raise BasicError(Error.BAD_FILE_NAME, hint="8 data bits need parity N, and 4 any other")
    if options.count("BIN") + options.count("ASC") > 1:
        raise BasicError(Error.BAD_FILE_NAME)
    is_long = match[4] != "1" if match[4] else baud <= 110
    patience = {"CS": 0 if "RS" in options else 1000, "DS": 1000, "CD": 0}
    patience |= {it[:2]: int(it[2:] or 0) & 0xFFFF for it in options if it[:2] in _LINES}
    control = (bits - 5 | chip.PARITIES[parity] | chip.LONG_STOP * is_long) & 0xFF
    return ComSettings(baud, control, patience, frozenset(options))


class ComPort:
    """The original fills its buffer by interrupts. Here that is done whenever it is looked at.

    What does not fit waits in the cable, so a slow or paused program loses nothing.
    """

    def __init__(self, uart: Uart, size: int, tell: Callable[[str, bool], None]) -> None:
        self.uart, self.size, self._tell = uart, size, tell
        self.width = ENDLESS  # for the next OPEN
        self.is_open = self._is_lost = self._has_overflowed = False
        self.buffer: deque[int] = deque()
        self._patience: dict[str, int] = {}
        self._unannounced = 0  # bytes that ON COM has yet to hear of
        self._told: set[str] = set()

    def open(self, settings: ComSettings) -> None:
        uart, self._patience = self.uart, settings.patience
        self.buffer.clear()
        self._is_lost, self._has_overflowed, self._unannounced = False, False, 0
        uart.restart()
        outputs = chip.DTR | chip.OUT2 | chip.RTS * ("RS" not in settings.options)
        uart.set_up(chip.FASTEST // settings.baud, settings.line_control, outputs)
        if uart.lines() == LOST:
            self._fail(Error.DEVICE_UNAVAILABLE, uart.trouble)
        self._shake_hands("DS", "CD")
        uart.registers[chip.INTERRUPTS], self.is_open = _INTERRUPTS, True

    def close(self) -> None:
        self.uart.registers[chip.INTERRUPTS], self.is_open, self._patience = 0, False, {}
        self.uart.port_out(chip.MODEM_CONTROL, 0)

    def count(self) -> int:
        """Of the bytes in the buffer. Those that came before a failure are read first."""
        self._fill()
        if not self.buffer:
            if self._is_lost:
                self._fail(Error.DEVICE_IO, self.uart.trouble)
            self.uart.linger()
        return len(self.buffer)

    def take(self) -> int:
        """Waits for a byte."""
        if self.uart.is_only_watched:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, hint="that would change the run")
        is_unattached = not (self.buffer or self.count()) and self.uart.lines() == NOTHING
        while not (self.buffer or self.count()):
            if self.uart.waits_in_vain:
                self._fail(Error.DEVICE_TIMEOUT, self._unattached())
            if is_unattached:
                self._tell_once(self._unattached(), False)
            self.uart.pause()
        if self._has_overflowed:
            self._has_overflowed = False
            raise BasicError(Error.COMMUNICATION_BUFFER_OVERFLOW)
        return self.buffer.popleft()

    def send(self, data: bytes) -> None:
        for byte in data:
            self._shake_hands(*_LINES)
            if self.uart.wait_for_room() == LOST:
                self._fail(Error.DEVICE_IO, self.uart.trouble)
            self.uart.send(byte)

    def has_news(self) -> bool:
        """For ON COM: once for each byte still unread, since a cable brings many at a time."""
        if self.is_open:
            self._fill()
        news = min(self._unannounced, len(self.buffer) + self._is_lost) if self.is_open else 0
        self._unannounced = 0 if self.uart.is_looped else max(news - 1, 0)
        return news > 0

    def _fill(self) -> None:
        uart = self.uart
        while len(self.buffer) < self.size and (byte := uart.receive()) != NOTHING:
            if byte == LOST:
                self._unannounced += not self._is_lost
                self._is_lost = True
                break
            self.buffer.append(byte)
            self._unannounced += 1
        if len(self.buffer) == self.size and uart.looped:
            uart.looped.clear()
            self._has_overflowed = True

    def _shake_hands(self, *options: str) -> None:
        for option in filter(self._patience.get, options):
            line, name = _LINES[option]
            lines = self.uart.wait_for(line, self._patience[option] / 1000)
            if lines == LOST:
                self._fail(Error.DEVICE_IO, self.uart.trouble)
            if lines == NOTHING:
                self._fail(Error.DEVICE_TIMEOUT, self._unattached())
            if not lines & line:
                cure = f"if the cable has no such wire, add ,{option}0 to the OPEN's options"
                self._fail(Error.DEVICE_TIMEOUT, f"COM{self.uart.number}: no {name}; {cure}")

    def _unattached(self) -> str:
        number = self.uart.number
        return f"nothing is attached to COM{number}; --com{number} PORT attaches a serial port"

    def _fail(self, code: Error, cause: str) -> NoReturn:
        self._tell_once(cause, True)
        raise BasicError(code, hint=cause)

    def _tell_once(self, message: str, is_error: bool) -> None:
        if message not in self._told:
            self._told.add(message)
            self._tell(message, is_error)
