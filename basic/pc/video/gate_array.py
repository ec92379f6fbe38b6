"""The modes of the Tandy 1000's and the PCjr's video gate array, whose pages lie in RAM."""

from functools import partial

from basic.pc.video.modes import Colouring, Driver, Mode, Modes
from basic.pc.video.paged import PagedLayout, PairedLayout, TwiceShownText
from basic.pc.video.pixels import Packed, Planar

_ALL, _FOUR, _TWO = tuple(range(16)), (0, 3, 5, 15), (0, 15)

# SCREEN, BIOS mode, columns, cell height, the most pages and page size come first.
_TEXT = TwiceShownText, Packed(4), Colouring.CELLS
_text = partial(Mode, at_other_width=0, has_burst=True, rgbi_colours=_ALL)
_picture = partial(
    Mode, layout=PagedLayout, colouring=Colouring.TEXT_INK, cga_ports=(0x2A, 0x30),
    has_burst=True, has_user_glyphs=True,
)  # fmt: skip
_sixteen_colours = partial(_picture, packing=Packed(4), rgbi_colours=_ALL)
_four_colours = partial(_picture, packing=Packed(2), rgbi_colours=_FOUR)

GATE_ARRAY = Modes(
    text={
        40: _text(0, 0x01, 40, 16, 8, 0x800, *_TEXT, cga_ports=(0x28, 0x30)),
        80: _text(0, 0x03, 80, 16, 4, 0x1000, *_TEXT, cga_ports=(0x29, 0x30)),
    },
    graphics={
        1: _four_colours(
            1, 0x04, 40, 8, 8, 0x4000, at_other_width=2, aspect=246,
            colouring=Colouring.FIXED_PALETTES,
        ),
        2: _picture(
            2, 0x06, 80, 8, 8, 0x4000, at_other_width=1, aspect=123, packing=Packed(1),
            colouring=Colouring.MONOCHROME, rgbi_colours=_TWO, cga_ports=(0x1E, 0x3F),
        ),
        3: _sixteen_colours(
            3, 0x08, 20, 8, 8, 0x4000, at_other_width=1, aspect=492, circle_width=130
        ),
        4: _four_colours(4, 0x04, 40, 8, 8, 0x4000, at_other_width=2, aspect=246),
        5: _sixteen_colours(
            5, 0x09, 40, 8, 4, 0x8000, at_other_width=6, aspect=246, cga_ports=(0x2B, 0x30)
        ),
        6: _four_colours(
            6, 0x0A, 80, 8, 4, 0x8000, at_other_width=5, aspect=123, cga_ports=(0x3B, 0x3F),
            layout=PairedLayout, image_packing=Planar(2),
        ),
    },
    grey_twins={0x00: 0x01, 0x02: 0x03, 0x05: 0x04},
    shared_memory=0x4000,
    driver=Driver(
        is_strict=False, clears_in_grey=False, hides_blanks=False, reverses_keys=True,
        names_key_ten=True, frees_last_row=True,
        skips_after_full_row=False, scrolls_from_below=False, clears_window=True,
        clears_turtle=False,
    ),
)  # fmt: skip
