"""The sixteen palette registers, which say what colour each attribute shows."""

from basic.pc.video.modes import Colouring, Mode

Rgb = tuple[int, int, int]

_EGA_DEFAULTS = (0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63)
_CGA_PALETTES = ((2, 4, 6), (3, 5, 7))  # green, red, brown; cyan, magenta, white
_BRIGHT, _SECOND_PALETTE = 0x10, 0x20
_FULL = 63  # the VGA's highest level of red, green or blue


def ega_rgb(colour: int) -> Rgb:
    """One of 64 colours: bits 2-0 are two thirds of red, green and blue, bits 5-3 one third."""
    red, green, blue = (
        170 * (colour >> bit & 1) + 85 * (colour >> bit + 3 & 1) for bit in (2, 1, 0)
    )
    return red, green, blue


def cga_rgb(colour: int) -> Rgb:
    return ega_rgb(_EGA_DEFAULTS[colour & 15])


def cga_to_register(colour: int) -> int:
    return colour & 7 | (colour & 8) << 1


def cga_from_register(register: int) -> int:
    return register & 7 | register >> 1 & 8


class Palette:
    """A colour for each attribute: one of 16 in the 200-line modes, otherwise one of 64."""

    def __init__(self, mode: Mode, selector: int) -> None:
        self.mode = mode
        self.choices = 16 if mode.height == 200 or mode.rgbi_colours else 64
        self.colours = list(range(16))
        self.mixed: dict[int, Rgb] = {}  # what a register's value shows, where the VGA was told
        self.mask = 0xFF  # the bits of a register that count
        self.selector = selector  # the BIOS's copy of port 3D9h
        self.cga_choice = _BRIGHT | _SECOND_PALETTE  # as the selector has it
        self.reset()

    def reset(self) -> None:
        self.background = 0  # as COLOR last gave it, for a driver that remembers
        if first := self.mode.rgbi_colours:
            self.colours[: len(first)] = first
            return
        self.colours = list(_EGA_DEFAULTS if self.choices == 64 else range(16))
        if self.mode.colouring is Colouring.FIXED_PALETTES:
            self._show_cga(_BRIGHT | _SECOND_PALETTE)
        elif self.mode.colouring is Colouring.MONOCHROME:
            self.colours[1] = 15

    def select_cga(self, number: int, bright: bool) -> None:
        """Gives attributes 1 to 3 one of the two fixed palettes of SCREEN 1."""
        self.cga_choice = number * _SECOND_PALETTE | bright * _BRIGHT
        self.restore_cga()

    def restore_cga(self) -> None:
        """Shows the last one selected again, which `reset` does not forget."""
        self._show_cga(self.cga_choice)

    def _show_cga(self, choice: int) -> None:
        colours = _CGA_PALETTES[bool(choice & _SECOND_PALETTE)]
        self.colours[1:4] = [colour + 8 * bool(choice & _BRIGHT) for colour in colours]

    def rgb(self) -> list[Rgb]:
        return [self.shown_for(self.to_register(colour) & self.mask) for colour in self.colours]

    def shown_for(self, register: int) -> Rgb:
        usual = cga_rgb if self.choices == 16 else ega_rgb
        return self.mixed.get(register) or usual(self.from_register(register))

    def levels(self, number: int) -> bytes:
        """The VGA's red, green and blue for one of its 256 colours. Only 64 start with any."""
        number &= 0xFF
        shown = self.shown_for(number) if number < 64 else self.mixed.get(number, (0, 0, 0))
        return bytes(round(part * _FULL / 255) for part in shown)

    def mix(self, number: int, levels: bytes) -> None:
        red, green, blue = (round((level & _FULL) * 255 / _FULL) for level in levels)
        self.mixed[number & 0xFF] = red, green, blue

    def to_register(self, colour: int) -> int:
        """With 16 choices, the EGA's registers have brightness in bit 4 rather than bit 3."""
        if self.mode.rgbi_colours:
            return colour
        return cga_to_register(colour) if self.choices == 16 else colour

    def from_cga(self, colour: int) -> int:
        """What the BIOS sets for one of the CGA's colours. Among 64, it is not the same one."""
        return colour if self.choices == 16 else cga_to_register(colour)

    def from_register(self, register: int) -> int:
        if self.mode.rgbi_colours:
            return register & 15
        return cga_from_register(register) if self.choices == 16 else register & 63
