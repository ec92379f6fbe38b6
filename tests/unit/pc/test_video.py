"""What the recorder cannot show: the CGA's ports, redrawing, printing, and modes set by INT 10h."""

import pytest

from basic.base.codepages import CP437
from basic.hosts.headless import HeadlessHost
from basic.interpreter.console.text import Console
from basic.pc.bios import Unserved, video
from basic.pc.bios.teletype import Teletype
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.machines import PC
from basic.pc.video.pixels import Packed, Planar


@pytest.fixture
def pc():
    return Computer(HeadlessHost(), CP437, PC, lambda: None)


def int10(pc, **values):
    registers = Registers()
    for name, value in values.items():
        setattr(registers, name, value)
    video.services(pc, None)[0x10](registers)
    return registers


def test_the_colour_port_sets_background_border_palette_and_brightness(pc):
    int10(pc, ax=4)
    pc.bus.port_out(0x3D9, 0x11)
    assert (pc.screen.palette.colours[:4], pc.screen.border) == ([1, 10, 12, 14], 1)
    pc.bus.port_out(0x3D9, 0x20)
    assert pc.screen.palette.colours[:4] == [0, 3, 5, 7]


@pytest.mark.parametrize(("mode", "colours", "border"), [(3, [0, 1], 2), (6, [0, 2], 0)])
def test_the_colour_port_in_text_and_in_two_colours(pc, mode, colours, border):
    int10(pc, ax=mode)
    pc.bus.port_out(0x3D9, 2)
    assert (pc.screen.palette.colours[:2], pc.screen.border) == (colours, border)


@pytest.mark.parametrize(
    "stop", [lambda pc: pc.bus.port_out(0x3D8, 9), lambda pc: int10(pc, ax=0x1003)]
)
def test_without_blinking_backgrounds_are_bright(pc, stop):
    pc.bus.write(0xB8001, 0x97)
    assert (pc.screen.picture().pixels[0], pc.screen.blinks) == (1, True)
    stop(pc)
    assert (pc.screen.picture().pixels[0], pc.screen.blinks) == (9, False)


@pytest.mark.parametrize(
    "change",
    [
        lambda pc: pc.bus.write(0xB8000, 65),
        lambda pc: pc.bus.write(0x450, 5),
        lambda pc: pc.bus.port_out(0x3D9, 1),
        lambda pc: int10(pc, ax=0x0100, cx=7),
        lambda pc: int10(pc, ax=0x1000, bx=0x0100),
        lambda pc: int10(pc, ax=0x1010, dx=0x3F00),
        lambda pc: int10(pc, ax=0x1102),
    ],
)
def test_a_host_is_told_of_what_can_be_seen_and_no_more(pc, change):
    pc.screen.changed = False
    pc.bus.write(0xB9000, 65)  # on a hidden page
    assert not pc.screen.changed
    change(pc)
    assert pc.screen.changed


def test_a_loaded_font_is_drawn_until_the_next_mode(pc):
    pc.bus.write_block(0x20000, b"\xff" * 16)
    int10(pc, ax=0x1100, bh=16, cx=1, dx=32, es=0x2000)
    assert set(pc.screen.picture().pixels) == {7}
    int10(pc, ax=3)
    assert set(pc.screen.picture().pixels) == {0}


@pytest.mark.parametrize("mode", [0, 2, 4, 5, 6, 0x0D, 0x0E, 0x10])
def test_basic_prints_on_in_any_mode_and_after_any_junk(pc, mode):
    console = Console(pc.screen, None, None)
    console.locate(20, 70)
    int10(pc, ax=mode)
    for function in (2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14):
        int10(pc, ah=function, al=0xFF, bx=0xFFFF, cx=0xFFFF, dx=0xFFFF)
    pc.screen.frame(cursor=True, blink_on=True)
    console.write(b"hello")
    assert "hello" in pc.screen.text()
    assert len(pc.screen.picture().pixels) == pc.screen.mode.width * pc.screen.mode.height


@pytest.mark.parametrize(
    ("ax", "name"), [(0x13, "mode 13h"), (0x1B00, "function 1Bh"), (0x1112, "function 1112h")]
)
def test_what_is_lacking_is_named(pc, ax, name):
    with pytest.raises(Unserved, match=name):
        int10(pc, ax=ax)


def test_the_teletype_reaches_the_transcript_and_print_screen(pc):
    said, printed, teletype = [], [], Teletype(pc)
    pc.host.transcript = said.append
    teletype.write(b"one\r\ntwo")
    video.services(pc, printed.append)[5](Registers())
    assert (said, teletype.column) == ([b"one\ntwo"], 3)
    assert printed[0].split(b"\r\n")[1:3] == [b"one".ljust(80), b"two".ljust(80)]
    teletype.clear()
    assert (pc.screen.text().strip(), teletype.column) == ("", 0)


@pytest.mark.parametrize(
    ("packing", "row"), [(Packed(2), "1b1b"), (Packed(4), "01230123"), (Planar(2), "5533")]
)
def test_packings(packing, row):
    pixels = bytes([0, 1, 2, 3] * 2)
    assert (packing.pack(pixels).hex(), packing.unpack(bytes.fromhex(row))) == (row, pixels)
