"""What describes a screen mode, and how its pages appear on the bus."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import NamedTuple

from basic.pc.bus import IDLE, Bus, Region
from basic.pc.video.pixels import Packing

VIDEO_START, MDA_START, CGA_START, VIDEO_END = 0xA0000, 0xB0000, 0xB8000, 0xC0000
LAYOUT_PORTS = (0x3C4, 0x3C5, 0x3CE, 0x3CF)
ROWS = 25


class Layout(Region):
    """While its mode lasts, a layout has all of video memory, and the ports that steer it."""

    def select_page(self, number: int) -> None:
        """Is told of the active page. Most layouts show all their pages at once."""

    def use_stores(self, stores: list[bytearray]) -> None:
        """Is told of new pages, where their number can change."""

    def port_in(self, port: int) -> int:
        return IDLE

    def port_out(self, port: int, byte: int) -> None:
        """Most layouts cannot be steered."""


class Colouring(Enum):
    """What can be chosen in a mode, by COLOR and otherwise."""

    CELLS = "an ink and a paper for each character"
    FIXED_PALETTES = "a background, and one of the CGA's two sets of three colours"
    MONOCHROME = "nothing"
    FREE = "an ink and a background"
    TEXT_INK = "an ink that drawing does not follow, and a background"


class Mode(NamedTuple):
    number: int  # as SCREEN names it
    bios_number: int
    columns: int
    cell_height: int
    pages: int
    page_size: int  # bytes of video memory (of each plane, where there are several)
    layout: Callable[[Bus, "Mode", list[bytearray]], Layout]  # given each page's store
    packing: Packing  # of pixels, for GET, PUT and tiles
    colouring: Colouring
    at_other_width: int  # the SCREEN that WIDTH turns it into
    cga_ports: tuple[int, int] | None = (0x1E, 0x3F)  # the BIOS's copies of 3D8h and 3D9h, if set
    has_burst: bool = False  # so that SCREEN's second argument starts it afresh
    has_user_glyphs: bool = False  # characters 128 to 255 lie behind vector 1Fh
    rgbi_colours: tuple[int, ...] = ()  # the first palette, where its registers are of four bits
    image_packing: Packing | None = None  # for GET and PUT, if it is not `packing`
    aspect: int = 0  # a circle's height in 256ths of its width, if it is not that of a 4:3 screen
    circle_width: int = 0  # in 256ths of its height, where a circle is higher than it is wide

    @property
    def width(self) -> int:
        return 8 * self.columns

    @property
    def height(self) -> int:
        return ROWS * self.cell_height

    @property
    def colours(self) -> int:
        return 1 << self.packing.bits * self.packing.planes

    @property
    def is_text(self) -> bool:
        return self.number == 0

    @property
    def is_monochrome(self) -> bool:
        """Whether it is the monochrome adapter's text."""
        return self.bios_number == 7


class Driver(NamedTuple):
    """The ways in which one BASIC's screen driver differs from another's."""

    is_strict: bool = True  # about a text mode's COLOR, PALETTE's first number and LOCATE's third
    clears_in_grey: bool = True  # CLS ignores the ink
    hides_blanks: bool = True  # in pictures: SCREEN() gives 0, and the CGA's drop character 255
    reverses_keys: bool = False  # the key line is in the text's colours, swapped, rather than grey
    names_key_ten: bool = False  # as 10 rather than 0
    frees_last_row: bool = False  # VIEW PRINT can take in row 25, and never keeps LOCATE off it
    skips_after_full_row: bool = True  # a PRINT that ends in the last column leaves a blank row
    scrolls_from_below: bool = True  # a line that ends on row 25 scrolls the rows above it
    clears_window: bool = False  # CLS keeps to VIEW PRINT's rows, even in pictures
    clears_turtle: bool = True  # CLS undoes DRAW's scale, angle and colour


class Modes(NamedTuple):
    """All that one adapter has."""

    text: Mapping[int, Mode]  # by columns
    graphics: Mapping[int, Mode]  # by SCREEN's number
    grey_twins: Mapping[int, int]  # BIOS modes without colour burst, and those they look like
    shared_memory: int = 0  # the RAM first set aside for pages, if it has none of its own
    driver: Driver = Driver()
    monochrome: Mode | None = None

    def bios_number(self, mode: Mode, burst: bool) -> int:
        """SCREEN's second argument turns colour on in text, but off in SCREEN 1."""
        twins = [grey for grey, twin in self.grey_twins.items() if twin == mode.bios_number]
        return twins[0] if twins and burst != mode.is_text else mode.bios_number

    def with_columns(self, mode: Mode, columns: int) -> Mode | None:
        """The mode that WIDTH turns `mode` into."""
        if mode.is_monochrome and columns in self.text:
            return mode
        usual = self.text.values() if mode.is_text else [self.graphics[mode.at_other_width]]
        choices = (mode, *usual, *self.graphics.values())
        return next((choice for choice in choices if choice.columns == columns), None)

    def text_like(self, mode: Mode) -> Mode:
        """The mode that SCREEN 0 turns `mode` into."""
        return self.text[max(mode.columns, min(self.text))]

    def by_bios_number(self, number: int) -> Mode | None:
        number = self.grey_twins.get(number, number)
        modes = (*self.text.values(), *self.graphics.values(), self.monochrome)
        return next((mode for mode in modes if mode and mode.bios_number == number), None)
