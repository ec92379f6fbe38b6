"""What a serial port can be attached to. Only a host has cables, so no snapshot holds one."""

from typing import NamedTuple, Protocol

CTS, DSR, RING, CARRIER = 0x10, 0x20, 0x40, 0x80  # as in the modem status register
BUSY = 1  # beside those: it can take no more bytes for now
NOTHING, LOST = -1, -2  # in place of a reading: no byte or no cable, and a cable that has failed


class Signals(NamedTuple):
    """What the UART puts on the line."""

    baud: int = 9600
    bits: int = 8
    parity: str = "N"
    long_stop: bool = False
    dtr: bool = False
    rts: bool = False
    is_break: bool = False


class Cable(Protocol):
    """It connects when it is first used. No call takes long."""

    is_open: bool
    trouble: str  # why it is LOST

    def restart(self, position: int) -> None:
        """Drops what has arrived from `position` on. If it was LOST, it is tried again."""

    def drive(self, signals: Signals) -> None: ...

    def lines(self) -> int: ...

    def send(self, byte: int) -> None: ...

    def byte_at(self, position: int) -> int:
        """Of all that have arrived. A machine that has gone back asks for the same ones again."""

    def linger(self, seconds: float) -> None:
        """Waits that long, unless a byte comes."""

    def close(self) -> None: ...
