"""Compares pictures by their pixels, and draws what differs."""

import io
from contextlib import suppress
from functools import reduce
from pathlib import Path

from PIL import Image, ImageChops, PngImagePlugin

_GAP = 8
_GAP_COLOUR = (127, 127, 127)
_SIGNATURE = "Software", "pybasic test"


def same(golden: Path, actual: bytes) -> bool:
    with suppress(OSError, ValueError):
        if (data := _read(golden)) == actual:
            return True
        old, new = _load(data, golden), _load(actual, golden)
        return old.size == new.size and old.tobytes() == new.tobytes()
    return False


def is_report(path: Path) -> bool:
    """Whether `compare` drew it, and so signed it."""
    with suppress(OSError, ValueError):
        return _SIGNATURE in _load(_read(path), path).info.items()
    return False


def compare(golden: Path, actual: bytes) -> tuple[str, bytes]:
    """How much differs, and a PNG of the expected picture, the actual one and their difference."""
    old, new = _load(_read(golden), golden), _load(actual, golden)
    width, height = max(old.width, new.width), max(old.height, new.height)
    panels = [picture.crop((0, 0, width, height)) for picture in (old, new)]
    distance = reduce(ImageChops.lighter, ImageChops.difference(*panels).split())
    marks = Image.new("RGB", (width, height))
    marks.paste("red", mask=distance.point([0] + [255] * 255))
    sheet = Image.new("RGB", (3 * width + 2 * _GAP, height), _GAP_COLOUR)
    for index, panel in enumerate([*panels, marks]):
        sheet.paste(panel, (index * (width + _GAP), 0))
    report, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text(*_SIGNATURE)
    sheet.save(report, "PNG", pnginfo=notes)
    count = width * height - distance.histogram()[0]
    return "size" if old.size != new.size else f"{count} pixels", report.getvalue()


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"{path} is not a PNG picture")
    return path.read_bytes()


def _load(data: bytes, name: Path) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data)).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ValueError(f"{name} is not a PNG picture") from None
