"""A PDF file that only ever grows.

PDF lets a file be updated by appending objects and an index of them. So each save leaves a whole
document, and earlier pages are neither read nor rewritten. No permissively licensed writer that is
light to install works that way: they keep every page in memory and write the file once.
"""

import zlib
from contextlib import suppress
from itertools import groupby
from pathlib import Path

ROOT = 2  # the page tree's; object 1 is the catalogue

_HEADER = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"
_TRAILER = b"trailer\n<< /Size %d /Root 1 0 R%s >>\nstartxref\n%d\n%%%%EOF\n"
_TAIL = 200


def stream(data: bytes) -> bytes:
    packed = zlib.compress(data)
    return b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream" % (len(packed), packed)


def references(numbers: list[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


class PdfFile:
    """A new file, or FileExistsError. `page_count` and `branches` are the page tree's root."""

    def __init__(self, path: Path) -> None:
        path.touch(exist_ok=False)  # in one step, so that no two runs get the same name
        self.path = path
        self.page_count = self.size = 0
        self.branches: list[int] = []
        self._next_number, self._last_index, self._tail = ROOT + 1, 0, b""
        self._unsaved: dict[int, bytes] = {}

    def is_as_we_left_it(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            file.seek(self.size - len(self._tail))
            return file.read(_TAIL + 1) == self._tail

    def reserve(self) -> int:
        self._next_number += 1
        return self._next_number - 1

    def put(self, number: int, body: bytes) -> None:
        """Defines an object, or replaces it."""
        self._unsaved[number] = body

    def add(self, body: bytes) -> int:
        self.put(number := self.reserve(), body)
        return number

    def save(self) -> int:
        """Gives the number of bytes added. If it fails, the file is as it was, or gone if new."""
        update = self._update()
        with self.path.open("ab", buffering=0) as file:
            try:
                rest = memoryview(update)
                while rest:
                    rest = rest[file.write(rest) :]
            except BaseException:
                with suppress(OSError):
                    file.truncate(self.size)
                    if not self.size:
                        file.close()
                        self.path.unlink()
                raise
        self.size += len(update)
        self._tail, self._last_index = update[-_TAIL:], int(update.rsplit(maxsplit=2)[1])
        self._unsaved.clear()
        return len(update)

    def _update(self) -> bytes:
        objects, update, index = dict(self._unsaved), bytearray(), {0: b"0000000000 65535 f \n"}
        if not self.size:
            update += _HEADER
            objects[1] = b"<< /Type /Catalog /Pages %d 0 R >>" % ROOT
        kids = references(self.branches)
        objects[ROOT] = b"<< /Type /Pages /Count %d /Kids [%s] >>" % (self.page_count, kids)
        for number, body in objects.items():
            index[number] = b"%010d 00000 n \n" % (self.size + len(update))
            update += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        index_at = self.size + len(update)
        update += b"xref\n"
        for _, run in groupby(enumerate(sorted(index)), lambda pair: pair[1] - pair[0]):
            numbers = [number for _, number in run]
            update += b"%d %d\n" % (numbers[0], len(numbers))
            update += b"".join(index[number] for number in numbers)
        previous = b" /Prev %d" % self._last_index if self.size else b""
        update += _TRAILER % (self._next_number, previous, index_at)
        return bytes(update)
