"""INT 33h: the mouse's driver."""

import struct
from functools import partial

from basic.pc.bios import Service, Unserved
from basic.pc.bus import linear
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.input.mouse import BUTTONS, Axis, Clicks

_VERSION, _PS2_MOUSE = 0x0805, 0x0400
_SETS_SHAPE = 9
# The light pen's emulation, a region to hide in and the speed threshold: the host sees to these.
_WITHOUT_EFFECT = (13, 14, 16, 19, 28, 29)
_STATE_SIZE = 0x1F0


def services(pc: Computer) -> dict[int, Service]:
    return {0x33: partial(_serve, pc)}


def call_from_basic(pc: Computer, cpu: Registers) -> None:
    """CALL MOUSE(M1%, M2%, M3%, M4%), whose variables stand for AX, BX, CX and DX."""
    bus = pc.bus
    ip, cs, *offsets = (bus.read_word(linear(cpu.ss, cpu.sp + 2 * n & 0xFFFF)) for n in range(6))
    variables = [linear(cpu.ds, offset) for offset in reversed(offsets)]
    cpu.ax, cpu.bx, cpu.cx, cpu.dx = map(bus.read_word, variables)
    if cpu.ax == _SETS_SHAPE:
        cpu.es = cpu.ds
    _serve(pc, cpu)
    for address, word in zip(variables, (cpu.ax, cpu.bx, cpu.cx, cpu.dx), strict=True):
        bus.write_word(address, word)
    cpu.ip, cpu.cs, cpu.sp = ip, cs, cpu.sp + 12


def _serve(pc: Computer, cpu: Registers) -> None:
    mouse = pc.mouse
    if cpu.ax in (3, 5, 6, 11):
        pc.keyboard.call_attention()  # a program is paced from one look to the next
        mouse.look()
        pc.keyboard.check_break()
    match cpu.ax:
        case 0 | 33:
            mouse.reset()
            cpu.ax, cpu.bx = 0xFFFF, BUTTONS
        case 1:
            mouse.show()
        case 2:
            mouse.hide()
        case 3:
            cpu.bx, (cpu.cx, cpu.dx) = mouse.buttons, mouse.place
        case 4:
            mouse.move(_signed(cpu.cx), _signed(cpu.dx))
        case 5 | 6:
            _report(mouse.presses if cpu.ax == 5 else mouse.releases, cpu)
            cpu.ax = mouse.buttons
        case 7 | 8:
            (mouse.x if cpu.ax == 7 else mouse.y).limit(_signed(cpu.cx), _signed(cpu.dx))
            mouse.redraw()
        case 9:
            masks = pc.bus.read_block(linear(cpu.es, cpu.dx), 64)
            mouse.pointer.shape = struct.unpack("<32H", masks)
            mouse.pointer.hot_spot = _signed(cpu.bx), _signed(cpu.cx)
            mouse.redraw()
        case 10:
            if not cpu.bx:  # or else it asks for the blinking cursor, and keeps the cell
                mouse.pointer.text_masks = cpu.cx, cpu.dx
                mouse.redraw()
        case 11:
            cpu.cx, cpu.dx = _take_mickeys(mouse.x), _take_mickeys(mouse.y)
        case 12 if not cpu.cx:  # no handler of events
            mouse.handler = cpu.cx, cpu.es, cpu.dx
        case 15:
            if _signed(cpu.cx) > 0 and _signed(cpu.dx) > 0:
                mouse.x.mickeys_to_8_pixels, mouse.y.mickeys_to_8_pixels = cpu.cx, cpu.dx
        case 20:
            mouse.handler, (cpu.cx, cpu.es, cpu.dx) = (cpu.cx, cpu.es, cpu.dx), mouse.handler
        case 21:
            cpu.bx = _STATE_SIZE
        case 26:
            mouse.sensitivity = min(cpu.bx, 100), min(cpu.cx, 100), min(cpu.dx, 100)
        case 27:
            cpu.bx, cpu.cx, cpu.dx = mouse.sensitivity
        case 30:
            cpu.bx = pc.screen.visible_page
        case 31:
            mouse.enable(False)
            cpu.es = cpu.bx = 0  # the vector that the driver replaced
        case 32:
            mouse.enable(True)
        case 34:
            mouse.language = cpu.bx
        case 35:
            cpu.bx = mouse.language
        case 38:
            cpu.bx, cpu.cx, cpu.dx = 0 if mouse.is_enabled else 0xFFFF, mouse.x.high, mouse.y.high
        case 36:
            cpu.bx, cpu.cx = _VERSION, _PS2_MOUSE
        case function if function not in _WITHOUT_EFFECT:
            raise Unserved(f"INT 33h function {function:02X}h")


def _report(by_button: list[Clicks], cpu: Registers) -> None:
    clicks = by_button[min(cpu.bx, BUTTONS - 1)]
    cpu.bx, cpu.cx, cpu.dx = clicks.count, clicks.x, clicks.y
    clicks.count = 0


def _take_mickeys(axis: Axis) -> int:
    mickeys, axis.mickeys = axis.mickeys, 0
    return mickeys


def _signed(word: int) -> int:
    return (word ^ 0x8000) - 0x8000
