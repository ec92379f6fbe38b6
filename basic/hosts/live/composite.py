"""The CGA on a television, which takes fine patterns of pixels for colours.

The signal has 640 samples to a line, and four to a cycle of the colour carrier. Their mean over one
cycle is the brightness, and their swing at the carrier's rate is the colour. So what a pixel shows
depends only on its neighbours and its place in the cycle. Those fit in a byte, which then serves as
an index into a palette.
"""

from cmath import rect
from functools import lru_cache
from itertools import product
from math import radians

from basic.pc.video.palette import Rgb
from basic.pc.video.screen import Raster

_SAMPLES, _CYCLE = 640, 4
# How much each sample around a pixel counts, by the samples in a pixel. Each makes up one cycle.
_WEIGHTS = {1: (0.5, 1, 1, 1, 0.5), 2: (0, 1, 1, 1, 1, 0)}
_HUES = {1: 350, 2: 235, 3: 285, 4: 105, 5: 55, 6: 170}  # of blue to brown, in degrees
_INTENSITY, _SATURATION = 0.28, 0.36


def decode(lines: Raster, colours: tuple[int, ...]) -> Raster:
    """`colours` has the CGA's colour for each value of a pixel: two at 640 wide, four at 320."""
    width, span = lines.width, _SAMPLES // lines.width  # a pixel has as many bits as samples
    seen = len(_WEIGHTS[span]) // span
    gap = bytes(_CYCLE)  # keeps each line out of the next one's sight
    starts = range(0, len(lines.pixels), width)
    signal = gap.join([lines.pixels[start : start + width] for start in starts]) + gap
    # As one long number, a single multiplication adds its neighbours' bits to every byte.
    spread = sum(1 << 8 * n + span * (seen - 1 - n) for n in range(seen))
    patterns = (int.from_bytes(signal) * spread).to_bytes(len(signal) + seen - 1)
    starts = range(seen // 2, len(signal), width + _CYCLE)
    indices = bytearray().join([patterns[start : start + width] for start in starts])
    places = _CYCLE // span
    for place in range(1, places):
        indices[place::places] = indices[place::places].translate(_adding(place << seen * span))
    return Raster(width, lines.height, indices, _palette(span, colours))


@lru_cache
def _adding(number: int) -> bytes:
    return bytes(byte + number & 0xFF for byte in range(256))


@lru_cache
def _palette(span: int, colours: tuple[int, ...]) -> list[Rgb]:
    seen = len(_WEIGHTS[span]) // span
    return [
        _colour([pixel for pixel in pixels for _ in range(span)], start - seen // 2 * span, span)
        for start in range(0, _CYCLE, span)
        for pixels in product(colours, repeat=seen)
    ]


def _colour(samples: list[int], first: int, span: int) -> Rgb:
    luma, chroma = 0.0, 0j
    for x, (colour, weight) in enumerate(zip(samples, _WEIGHTS[span], strict=True), first):
        phase = 180 - 90 * x
        level = weight * _level(colour, phase)
        luma += level / _CYCLE
        chroma += rect(level * _SATURATION, radians(phase))
    u, v = chroma.real, chroma.imag
    parts = luma + 1.140 * v, luma - 0.395 * u - 0.581 * v, luma + 2.032 * u
    red, green, blue = (round(255 * min(max(part, 0), 1)) for part in parts)
    return red, green, blue


def _level(colour: int, phase: int) -> float:
    """Black and white are steady. Any other colour is a square wave, high around its hue."""
    wave = float(colour & 7 == 7)
    if hue := _HUES.get(colour & 7):
        distance = abs((phase - hue + 180) % 360 - 180)
        wave = min(max((135 - distance) / 90, 0), 1)
    return (1 - _INTENSITY) * wave + _INTENSITY * bool(colour & 8)
