"""Puts the video adapter together, and on the bus."""

from basic.base.codepages import Codepage
from basic.pc.bus import Bus, linear
from basic.pc.video.colour_ports import COLOUR_PORTS, ColourPorts
from basic.pc.video.fonts import UPPER_GLYPHS_IN_ROM, UPPER_GLYPHS_VECTOR
from basic.pc.video.modes import LAYOUT_PORTS, VIDEO_END, VIDEO_START, Modes
from basic.pc.video.ports import CGA_PORTS, MDA_PORTS, CgaPorts
from basic.pc.video.screen import Screen


def connect_screen(bus: Bus, codepage: Codepage, modes: Modes) -> Screen:
    def user_glyphs() -> bytes | None:
        address = linear(bus.read_word(UPPER_GLYPHS_VECTOR + 2), bus.read_word(UPPER_GLYPHS_VECTOR))
        return None if address == UPPER_GLYPHS_IN_ROM else bus.read_block(address, 128 * 8)

    def map_memory() -> None:
        layout = screen.mode.layout(bus, screen.mode, [page.store for page in screen.pages])
        bus.map(layout, VIDEO_START, VIDEO_END)
        bus.connect(layout, LAYOUT_PORTS)
        screen.layout = layout

    screen = Screen(codepage, modes, user_glyphs)
    screen.on_mode_change.append(map_memory)
    map_memory()
    colours = ColourPorts(screen)
    if not modes.shared_memory:
        bus.connect(colours, COLOUR_PORTS)
    bus.connect(CgaPorts(screen, colours), CGA_PORTS + MDA_PORTS)
    return screen
