"""The memory that lies free above BASIC, which DOS lends by paragraphs of 16 bytes."""

from basic.dos.calls.conventions import DosError, ErrorCode
from basic.pc.bios import Service
from basic.pc.cpu.registers import Registers

_FIRST, _END = 0x289A, 0x9FFF  # segments, as on the reference machine


class Allocation:
    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}  # by segment
        self.functions: dict[int, Service] = {0x48: self.allocate, 0x49: self.free}

    def allocate(self, registers: Registers) -> None:
        """The first gap that is large enough. A paragraph before each block is DOS's own."""
        start, largest = _FIRST, 0
        for segment, size in [*sorted(self._sizes.items()), (_END + 1, 0)]:
            room = segment - 1 - start
            if room >= registers.bx:
                self._sizes[start], registers.ax = registers.bx, start
                return
            start, largest = segment + size + 1, max(largest, room)
        registers.bx = largest
        raise DosError(ErrorCode.INSUFFICIENT_MEMORY)

    def free(self, registers: Registers) -> None:
        if self._sizes.pop(registers.es, None) is None:
            raise DosError(ErrorCode.INVALID_BLOCK)
