"""Runs machine code on the 8086, and answers its interrupts. It is imported by the first CALL."""

from basic.base.errors import BasicError, Error
from basic.dos.calls.system import set_command_line
from basic.dos.services import Dos
from basic.interpreter.memory.segment import OWN_SEGMENT
from basic.interpreter.runtime.machine import Machine
from basic.pc.bios import Unserved, mouse, serial, system, video
from basic.pc.bus import linear
from basic.pc.cpu.processor import Cpu, UnknownInstruction
from basic.pc.firmware import rom

_SLICE = 2000  # instructions between two polls of the host
_SERVICE_COST = 100  # in instructions
_OWN_STACK = 4  # the bytes of the stack that BASIC itself is using
_DIVIDE_ERROR = 0
_IGNORED = (1, 3, 4)  # single step, breakpoint and overflow, with no debugger to take them
_ABSENT_CARDS = range(0x47, 0x60)  # such as the PCjr's speech, at 4Dh
_BLANK = bytes(8)


class Processor:
    def __init__(self, machine: Machine) -> None:
        pc, files = machine.pc, machine.files
        self._machine, self._cpu = machine, Cpu(pc.bus)
        self._has_told = False
        self._dos = Dos(pc, files.drives, files.spool, files.refuse_open)
        name = machine.settings.origin.name.upper() if machine.settings.origin else ""
        set_command_line(pc.bus, machine.screen.codepage.encode(name))
        self._services = {
            **dict.fromkeys((*_IGNORED, *_ABSENT_CARDS), lambda registers: None),
            **system.services(pc, files.spool.write),
            **video.services(pc, files.spool.write),
            **mouse.services(pc),
            **serial.services(pc),
            **self._dos.services(),
        }

    def call(self, offset: int, stack: list[int], **registers: int) -> None:
        """A far call to `offset` in DEF SEG's segment, with the words of `stack` pushed first."""
        machine, cpu = self._machine, self._cpu
        cpu.ds = cpu.es = cpu.ss = OWN_SEGMENT
        cpu.sp = machine.space.top - _OWN_STACK - machine.stack.size
        cpu.flags, cpu.interruptible = 0, True
        for name, value in registers.items():
            setattr(cpu, name, value)
        for word in (*stack, *rom.RETURN_TO_BASIC, machine.def_seg, offset):
            cpu.push(word)
        # The original gets there by a far return, and routines find their own address below SP.
        cpu.ip, cpu.cs = cpu.pop(), cpu.pop()
        try:
            self._run()
        except UnknownInstruction as unknown:
            raise self._stopped(f"an {unknown}") from None
        except Unserved as refusal:
            raise self._stopped(f"{refusal} at {self._place(back=2)}") from None
        finally:
            machine.segment.settle()

    def close(self) -> None:
        self._dos.close()

    def _run(self) -> None:
        machine, cpu = self._machine, self._cpu
        self._refuse_blank()
        left = _SLICE
        while True:
            if cpu.run(left):
                address = linear(cpu.cs, cpu.ip - 1 & 0xFFFF)
                if address == linear(*rom.RETURN_TO_BASIC):
                    return
                left = cpu.budget - _SERVICE_COST
                self._serve(address)
            else:
                left = 0
            if left <= 0:
                left = _SLICE
                machine.host.poll()
                machine.keyboard.check_break()

    def _refuse_blank(self) -> None:
        """Zeros are instructions too, and a variable that was never set calls BASIC's workspace."""
        bus, address = self._cpu.bus, linear(self._cpu.cs, self._cpu.ip)
        is_blank = not bus.read(address) and bus.read_block(address, len(_BLANK)) == _BLANK
        if is_blank or address == linear(OWN_SEGMENT, 0):
            raise self._stopped(f"empty memory at {self._place(back=0)}; was the routine loaded?")

    def _serve(self, address: int) -> None:
        """Acts on the HLT at `address`, which in ROM stands for a service."""
        cpu, number = self._cpu, rom.stub_at(address)
        if address == rom.MOUSE_ENTRY:
            mouse.call_from_basic(self._machine.pc, cpu)
        elif number is None:
            what = "a reboot" if rom.is_reboot(address) else "a halt"
            raise self._stopped(f"{what} at {self._place(back=1)}")
        else:
            cpu.return_from_interrupt()
            if number not in self._services:
                names = {_DIVIDE_ERROR: "a divide error", 0x19: "a reboot (INT 19h)"}
                raise Unserved(names.get(number, f"INT {number:02X}h"))
            self._services[number](cpu)

    def _place(self, back: int) -> str:
        return f"{self._cpu.cs:04X}:{self._cpu.ip - back & 0xFFFF:04X}"

    def _stopped(self, cause: str) -> BasicError:
        """A program that traps the error would hide its hint, so that is told at once."""
        hint = f"machine code stopped on {cause}"
        if self._machine.errors.handler and not self._has_told:
            self._has_told = True
            self._machine.host.notify(hint)
        return BasicError(Error.ILLEGAL_FUNCTION_CALL, hint=hint)
