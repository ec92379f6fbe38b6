"""A page's marks as PDF's drawing operators."""

from collections.abc import Iterator
from typing import NamedTuple

from basic.hosts.paper.paper import INCH, LINE, Image, Page, PrintedLine, Style
from basic.hosts.paper.typeface import ADVANCE, ASCENT, Face

_POINT = INCH // 72
_MARGIN = INCH // 4  # a printer can fill its form to the edges, so this is added all round
_RULE = LINE // 20
_BIT_AS_DIGIT = [bytes(b"01"[byte >> 7 - bit & 1] for byte in range(256)) for bit in range(8)]


class Drawing(NamedTuple):
    size: tuple[float, float]  # in points
    operators: bytes
    glyphs: dict[Face, set[int]]


def draw(page: Page) -> Drawing:
    """The page is 8.5 inches wide, or more if its longest line needs that."""
    operators: list[bytes] = []
    glyphs: dict[Face, set[int]] = {}
    right, bottom = 8 * INCH, page.length
    for y, line in sorted(page.lines.items()):
        bottom = max(bottom, y)
        for x, text, style in _runs(line):
            face = Face(style.bold, style.italic)
            glyphs.setdefault(face, set()).update(text)
            operators += _text(x, y, text, style, face)
            right = max(right, x + len(text.rstrip(b" ")) * style.width)
        for image in line.images:
            operators.append(_image(y, image))
            right = max(right, image.x + len(image.columns) * 8 // image.pins * image.dot_width)
    width, height = (right + 2 * _MARGIN) / _POINT, (bottom + 2 * _MARGIN) / _POINT
    scale, margin = 1 / _POINT, _MARGIN / _POINT
    origin = b"%.8f 0 0 %.8f %g %g cm" % (scale, scale, margin, height - margin)
    return Drawing((width, height), b"\n".join([origin, *operators]) if operators else b"", glyphs)


def _runs(line: PrintedLine) -> Iterator[tuple[int, bytes, Style]]:
    """Neighbours of one style go together."""
    start, text, style = 0, bytearray(), Style(0)
    for x, (code, its_style) in sorted(line.cells.items()):
        if its_style != style or x != start + len(text) * style.width:
            if text:
                yield start, bytes(text), style
            start, text, style = x, bytearray(), its_style
        text.append(code)
    if text:
        yield start, bytes(text), style
    for x, code, style in line.overstruck:
        yield x, bytes([code]), style


def _text(x: int, y: int, text: bytes, style: Style, face: Face) -> Iterator[bytes]:
    height = LINE * 2 // 3 if style.script else LINE
    baseline = y + height * ASCENT // 1000 + (LINE - height if style.script < 0 else 0)
    place = b"%g 0 0 %d %d %d" % (style.width * 1000 / ADVANCE, height, x, -baseline)
    yield b"BT /%s 1 Tf %s Tm <%s> Tj ET" % (face.name, place, text.hex().encode())
    for is_ruled, depth in ((style.underline, LINE * 7 // 8), (style.overline, _RULE)):
        if is_ruled:
            yield b"%d %d %d %d re f" % (x, -y - depth, len(text) * style.width, _RULE)


def _image(y: int, image: Image) -> bytes:
    size = image.pins // 8
    count = len(image.columns) // size
    rows = []
    for pin in range(image.pins):
        digits = image.columns[pin // 8 :: size].translate(_BIT_AS_DIGIT[pin % 8])
        rows.append((int(digits, 2) << -count % 8).to_bytes((count + 7) // 8))
    height = image.pins * image.dot_height
    place = b"%d 0 0 %d %d %d" % (count * image.dot_width, height, image.x, -y - height)
    shape = b"/W %d /H %d /IM true /D [1 0] /F /AHx" % (count, image.pins)
    return b"q %s cm BI %s ID %s> EI Q" % (place, shape, b"".join(rows).hex().encode())
