"""What each kind of monitor makes of the machine's picture."""

from basic.pc.video.palette import Rgb, cga_rgb
from basic.pc.video.screen import Raster, Screen

_PHOSPHORS = {"green": (51, 255, 85), "amber": (255, 176, 0)}
_CGA_PICTURES = (4, 6)  # the BIOS's numbers for SCREEN 1 and 2
_GAMMA = 0.7  # lifts the dark colours, so that blue can be read on black


class Monitor:
    """Treats every scan line alike, so it can be given just the lines that have changed."""

    def __init__(self, kind: str, screen: Screen) -> None:
        self._kind, self._screen = kind, screen

    @property
    def border(self) -> Rgb:
        return self._glow(cga_rgb(self._screen.border))

    def show(self, lines: Raster) -> Raster:
        mode = self._screen.mode
        if self._kind == "composite" and mode.bios_number in _CGA_PICTURES:
            from basic.hosts.live import composite

            return composite.decode(lines, tuple(self._screen.palette.colours[: mode.colours]))
        return lines._replace(palette=[self._glow(colour) for colour in lines.palette])

    def _glow(self, colour: Rgb) -> Rgb:
        if not (phosphor := _PHOSPHORS.get(self._kind)):
            return colour
        red, green, blue = colour
        brightness = ((0.299 * red + 0.587 * green + 0.114 * blue) / 255) ** _GAMMA
        red, green, blue = (round(part * brightness) for part in phosphor)
        return red, green, blue
