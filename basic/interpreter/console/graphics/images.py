"""The pictures that GET packs into an array and PUT draws from it."""

import operator
import struct
from collections.abc import Callable
from functools import lru_cache

from basic.base.errors import BasicError, Error
from basic.interpreter.console.graphics.canvas import Canvas
from basic.interpreter.console.graphics.coordinates import Box
from basic.pc.video.modes import Mode

HEADER = struct.Struct("<HH")  # the bits in a row (of one plane), and the rows
_COMBINE: dict[str, Callable[[int, int], int]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
}


def size_in_bytes(mode: Mode, header: bytes) -> int:
    bits, height = HEADER.unpack_from(header)
    return int(HEADER.size + _row_size(mode, bits) * height)


def _row_size(mode: Mode, bits: int) -> int:
    packing = mode.image_packing or mode.packing
    return (bits * packing.bits // mode.packing.bits + 7) // 8 * packing.planes


def get(canvas: Canvas, box: Box) -> bytes:
    mode, width = canvas.screen.mode, box.right - box.left + 1
    packing = mode.image_packing or mode.packing
    starts = canvas.row_starts(box)
    canvas.block = width, len(starts)
    data = [HEADER.pack(width * mode.packing.bits, len(starts))]
    for start in reversed(starts) if canvas.y_is_up else starts:
        data.append(packing.pack(canvas.screen.pixels[start : start + width]))
    return b"".join(data)


def put(canvas: Canvas, image: bytes, action: str) -> None:
    """At the last point, which under a WINDOW with y upwards is the lower left corner."""
    mode, pixels, (x, y) = canvas.screen.mode, canvas.screen.pixels, canvas.last
    bits, height = HEADER.unpack_from(image)
    width = bits // mode.packing.bits
    far_y = y - height if canvas.y_is_up else y + height - 1
    if not (width and height and canvas.view.holds(x + width - 1, far_y)):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    canvas.block = width, height
    start, combine = y * canvas.width + x, _COMBINE.get(action)
    step = -canvas.width if canvas.y_is_up else canvas.width
    for row in _rows(mode, image, width, inverted=action == "PRESET"):
        end = start + width
        if combine:
            row = combine(int.from_bytes(pixels[start:end]), int.from_bytes(row)).to_bytes(width)
        pixels[start:end] = row
        start += step


@lru_cache(maxsize=32)
def _rows(mode: Mode, image: bytes, width: int, inverted: bool) -> list[bytes]:
    size, packing = (
        _row_size(mode, HEADER.unpack_from(image)[0]),
        mode.image_packing or mode.packing,
    )
    data = image.ljust(size_in_bytes(mode, image), b"\0")[HEADER.size :]
    if inverted:
        data = bytes(byte ^ 0xFF for byte in data)
    return [packing.unpack(data[at : at + size])[:width] for at in range(0, len(data), size)]
