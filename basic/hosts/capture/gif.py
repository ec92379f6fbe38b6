"""Streams pictures into an animated GIF, holding on to only the last."""

import struct
from collections.abc import Callable

from PIL import GifImagePlugin, Image, ImageChops

from basic.hosts.capture.sink import Sink
from basic.pc.video.screen import Raster, Screen

SIZE = 640, 480  # every mode filled the same 4:3 tube
FRAME = 4  # hundredths of a second, the unit of all times here
_BLINK = 52  # on, and then off
_BLANK_START = 24
_LONGEST_DELAY = 60_000  # it has 16 bits
_DELAY_OFFSET = 4  # within a frame
_CONTROL = b"!\xf9\x04\x04" + FRAME.to_bytes(2, "little") + b"\0\0"  # leave the frame in place
_HAS_COLOURS = 0x80
_TRAILER = b";"

Box = tuple[int, int, int, int]


def _encode(part: Image.Image, left: int, top: int) -> bytes:
    """Pillow's `getdata` would do this, but makes a class each time, and those pile up."""
    colours = bytes(part.getpalette() or ())
    bits = max(2, (len(colours) // 3 - 1).bit_length())
    place = struct.pack("<c4HB", b",", left, top, *part.size, _HAS_COLOURS | bits - 1)
    pixels = b"\x08" + part.tobytes("gif", "P") + b"\0"  # LZW, from 8 bits
    return _CONTROL + place + colours.ljust(3 << bits, b"\0") + pixels


class Gif:
    """A frame is written as soon as it is seen, and its delay when that is known."""

    def __init__(self, sink: Sink, screen: Screen, spend: Callable[[int], None]) -> None:
        self.sink, self.screen, self._spend = sink, screen, spend
        self._raster: Raster | None = None
        self._picture = Image.new("L", SIZE)
        self._due = 0
        self._shown_at = self._frame_offset = 0

    @property
    def is_empty(self) -> bool:
        return not self.sink.size

    def advance(self, seconds: float) -> None:
        """The screen has been as it is since the last call."""
        while self._due < round(seconds * 100, 6):
            self._look()
            self._due += FRAME
            if not (self.screen.blinks or self.is_empty):
                self._due += max(0, int(seconds * 100 - self._due)) // FRAME * FRAME

    flush = advance

    def seal(self) -> None:
        self._end_frame(max(self._due, self._shown_at + FRAME))

    def _look(self) -> None:
        raster = self.screen.frame(cursor=True, blink_on=self._due // _BLINK % 2 == 0)
        if raster == (last := self._raster):
            if self._due - self._shown_at >= _LONGEST_DELAY:
                self._add_frame(raster, (0, 0, 1, 1))
            return
        if self.is_empty and self._due < _BLANK_START and len(set(raster.pixels)) == 1:
            return  # the first frame is what a preview shows
        picture = Image.frombytes("L", (raster.width, raster.height), bytes(raster.pixels))
        before, self._picture = self._picture, picture.resize(SIZE, Image.Resampling.NEAREST)
        self._raster = raster
        if not last or last.palette != raster.palette:
            self._add_frame(raster, (0, 0, *SIZE))
        elif box := ImageChops.difference(before, self._picture).getbbox():
            self._add_frame(raster, box)

    def _add_frame(self, raster: Raster, box: Box) -> None:
        part = self._picture.crop(box)
        part.putpalette([level for colour in raster.palette for level in colour])
        frame, header = _encode(part, box[0], box[1]), b""
        if self.is_empty:
            header = b"".join(GifImagePlugin.getheader(part, info={"loop": 0})[0])
        self._spend(len(header + frame) + self.is_empty * len(_TRAILER))
        self._end_frame(self._due)
        self.sink.append(header + frame, _TRAILER)
        self._shown_at = 0 if header else self._due
        self._frame_offset = self.sink.size - len(frame)

    def _end_frame(self, at: int) -> None:
        if not self.is_empty:
            delay = (at - self._shown_at).to_bytes(2, "little")
            self.sink.patch(self._frame_offset + _DELAY_OFFSET, delay)
