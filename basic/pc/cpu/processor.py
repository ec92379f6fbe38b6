"""The processor's loop: fetch an opcode, look it up, carry it out."""

from basic.pc.cpu.core import Core, Halted, UnknownInstruction
from basic.pc.cpu.opcodes import INSTRUCTIONS
from basic.pc.cpu.registers import CS, DS, ES, SS
from basic.pc.cpu.strings import REPEAT, REPEAT_WHILE_UNEQUAL

__all__ = ["PREFIXES", "Cpu", "UnknownInstruction"]

_OVERRIDES = {0x26: ES, 0x2E: CS, 0x36: SS, 0x3E: DS}
_LOCK = 0xF0  # keeps other processors off the bus, and there are none
PREFIXES = frozenset((*_OVERRIDES, REPEAT, REPEAT_WHILE_UNEQUAL, _LOCK))
_MOST_PREFIXES = 15
_SINGLE_STEP = 1  # the interrupt


class Cpu(Core):
    def run(self, count: int) -> bool:
        """Executes about `count` instructions, each repetition of a REP counting as one.

        Gives True as soon as it has executed a HLT, with IP after it. False means that the count
        ran out, at a point where an interrupt may be taken. May raise `UnknownInstruction`.
        """
        self.budget = count
        try:
            while self.budget > 0:
                self.step()
            if self.loaded_ss:
                self.step()
        except Halted:
            return True
        return False

    def step(self) -> None:
        """Executes one instruction, or one stint of a long REP. HLT raises `Halted`."""
        self.budget -= 1
        self.start = self._ip
        self.override = self.repeat = None
        self.loaded_ss = False
        tracing = self.trap
        opcode = self.fetch_byte()
        if opcode in PREFIXES:
            if (after := self._read_prefixes(opcode)) is None:
                self.ip = self.start + 1  # they may never end: drop the first, and try again
                return
            opcode = after
        INSTRUCTIONS[opcode](self, opcode)
        if tracing and not self.loaded_ss:
            self.interrupt(_SINGLE_STEP)

    def _read_prefixes(self, byte: int) -> int | None:
        """Gives the opcode that follows them, or None if there are too many."""
        for _ in range(_MOST_PREFIXES):
            if byte in _OVERRIDES:
                self.override = _OVERRIDES[byte]
            elif byte != _LOCK:
                self.repeat = byte
            byte = self.fetch_byte()
            if byte not in PREFIXES:
                return byte
        self.budget -= _MOST_PREFIXES
        return None
