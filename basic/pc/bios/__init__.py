"""The BIOS's services, which machine code calls by INT. Each is Python, acting on registers."""

from collections.abc import Callable

from basic.pc.cpu.registers import Registers

Service = Callable[[Registers], None]
Printer = Callable[[bytes], None]


class Unserved(Exception):
    """Something that this PC will not do. The message names it: "INT 10h function 1Bh"."""
