"""The interrupt vectors, and the places in ROM that they point at.

The services are Python, so each vector leads to a lone HLT. Whoever runs the processor asks
`stub_at` which one it has stopped on.
"""

import struct

from basic.pc.bus import linear

START = 0xC0000
RETURN_TO_BASIC = (0xF000, 0x0FF0)
CASE_MAP = (0xF000, 0x1560)  # the routine that DOS names for a country's capitals

_HLT, _IRET, _RETF = b"\xf4", b"\xcf", 0xCB
_SEGMENT, _FIRST_STUB = 0xF000, 0x1000  # a byte for each interrupt
_DO_NOTHING = 0xFFF53  # IBM's own IRET, at which programs point the vector of Ctrl+Break
_REBOOTS = (0xFFFF0, 0xFE05B)

_MOUSE, _MOUSE_DRIVER = 0x33, (0xC7FF, 0x0010)
MOUSE_ENTRY = linear(*_MOUSE_DRIVER) + 2  # for CALL MOUSE(M1%, M2%, M3%, M4%)

# These point at tables and glyphs, where the reference machine has them.
_TABLES = {
    0x1D: (0xF000, 0xF0A4),
    0x1E: (0xF000, 0xEFC7),
    0x1F: (0xC000, 0x0500),
    0x41: (0xF000, 0x1160),
    0x43: (0xC000, 0x1700),
    0x46: (0xF000, 0x1180),
}
_STUBS = linear(_SEGMENT, _FIRST_STUB)


def install(ram: bytearray) -> None:
    first = _SEGMENT << 16 | _FIRST_STUB
    struct.pack_into("<256I", ram, 0, *range(first, first + 256))
    for number, (segment, offset) in {**_TABLES, _MOUSE: _MOUSE_DRIVER}.items():
        struct.pack_into("<HH", ram, 4 * number, offset, segment)
    ram[_STUBS : _STUBS + 256] = _HLT * 256
    for address in (linear(*RETURN_TO_BASIC), linear(*_MOUSE_DRIVER), MOUSE_ENTRY, *_REBOOTS):
        ram[address : address + 1] = _HLT
    ram[_DO_NOTHING : _DO_NOTHING + 1] = _IRET
    ram[linear(*CASE_MAP)] = _RETF


def stub_at(address: int) -> int | None:
    """The interrupt whose stub is the HLT at this linear address."""
    if address == MOUSE_ENTRY - 2:
        return _MOUSE
    return address - _STUBS if 0 <= address - _STUBS < 256 else None


def is_reboot(address: int) -> bool:
    return address in _REBOOTS
