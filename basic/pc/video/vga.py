"""The modes that GW-BASIC uses on a VGA card: its text, the CGA's and the EGA's."""

from basic.pc.video.ega import EgaLayout
from basic.pc.video.memory import BankedLayout, TextLayout
from basic.pc.video.modes import Colouring, Mode, Modes
from basic.pc.video.pixels import Packed, Planar

# SCREEN, BIOS mode, columns, cell height, pages and page size come first.
_TEXT = TextLayout, Packed(4), Colouring.CELLS
_FOUR_COLOURS = BankedLayout, Packed(2), Colouring.FIXED_PALETTES
_TWO_COLOURS = BankedLayout, Packed(1), Colouring.MONOCHROME
_EGA = EgaLayout, Planar(4), Colouring.FREE

VGA = Modes(
    text={
        40: Mode(0, 0x01, 40, 16, 8, 0x800, *_TEXT, 0, (0x28, 0x30), has_burst=True),
        80: Mode(0, 0x03, 80, 16, 4, 0x1000, *_TEXT, 0, (0x29, 0x30), has_burst=True),
    },
    graphics={
        1: Mode(
            1, 0x04, 40, 8, 1, 0x4000, *_FOUR_COLOURS, at_other_width=2,
            cga_ports=(0x2A, 0x30), has_burst=True, has_user_glyphs=True,
        ),
        2: Mode(2, 0x06, 80, 8, 1, 0x4000, *_TWO_COLOURS, at_other_width=1, has_user_glyphs=True),
        7: Mode(7, 0x0D, 40, 8, 8, 0x2000, *_EGA, at_other_width=8, cga_ports=None),
        8: Mode(8, 0x0E, 80, 8, 4, 0x4000, *_EGA, at_other_width=7, cga_ports=None),
        9: Mode(9, 0x10, 80, 14, 2, 0x8000, *_EGA, at_other_width=1, cga_ports=None),
    },
    grey_twins={0x00: 0x01, 0x02: 0x03, 0x05: 0x04},
    monochrome=Mode(0, 0x07, 80, 16, 8, 0x1000, *_TEXT, 0, (0x29, 0x30)),
)  # fmt: skip
