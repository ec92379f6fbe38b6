"""Unpacks the image of a FAT12 floppy.

The FAT libraries need a parameter block, which the disks of DOS 1 lack.
"""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.dos import stamps
from basic.dos.archives.contents import ArchiveEntry, Refusal, Unreadable, check_limits

_SECTOR = 512
_DIRECTORY_ENTRY = struct.Struct("<8s3sB10xHHHI")
_LABEL, _FOLDER = 0x08, 0x10
_LONG_NAME, _LAST_PIECE = 0x0F, 0x40
_DELETED = 0xE5
_FIRST_CLUSTER, _END_OF_CHAIN = 2, 0xFF8


class _Layout(NamedTuple):
    """As in the boot sector's parameter block."""

    sector_size: int
    cluster_sectors: int
    reserved_sectors: int
    tables: int
    root_entries: int
    sectors: int
    media: int
    table_sectors: int

    @property
    def is_plausible(self) -> bool:
        return (
            self.sector_size in (128, 256, 512, 1024)
            and self.cluster_sectors in (1, 2, 4, 8)
            and self.tables in (1, 2)
            and 0 < self.reserved_sectors < self.sectors < 4085 * self.cluster_sectors
            and 0 < self.table_sectors * self.sector_size <= 12 * _SECTOR
            and self.root_entries > 0
            and self.media >= 0xF0
        )


_STANDARD_LAYOUTS = [
    _Layout(_SECTOR, cluster, 1, 2, root, 2 * kilobytes, media, table)
    for kilobytes, media, cluster, root, table in [
        (160, 0xFE, 1, 64, 1),
        (180, 0xFC, 1, 64, 2),
        (320, 0xFF, 2, 112, 1),
        (360, 0xFD, 2, 112, 2),
        (720, 0xF9, 2, 112, 3),
        (1200, 0xF9, 1, 224, 7),
        (1440, 0xF0, 1, 224, 9),
    ]
]


def unpack(image: bytes, codepage: Codepage) -> list[ArchiveEntry]:
    disk = _Disk(image, codepage)
    entries, size = [], 0
    for entry in disk.entries(disk.root, ArchiveEntry((), None, 0, ())):
        entries.append(entry)
        size += len(entry.data or b"")
        check_limits(len(entries), size, len(entry.names))
    return entries


def _layout(image: bytes) -> _Layout:
    if len(image) > 2 * _SECTOR:
        if (stated := _Layout(*struct.unpack_from("<HBHBHHBH", image, 11))).is_plausible:
            return stated
        # Without a parameter block, the first byte of the table tells the kind of disk.
        start = image[_SECTOR : _SECTOR + 3]
        if fitting := [it for it in _STANDARD_LAYOUTS if start == bytes([it.media, 255, 255])]:
            return min(fitting, key=lambda layout: abs(layout.sectors * _SECTOR - len(image)))
    raise Refusal("this is not the image of a DOS floppy (FAT12), or it is damaged")


class _Disk:
    def __init__(self, image: bytes, codepage: Codepage) -> None:
        layout = _layout(image)
        sector, table_size = layout.sector_size, layout.table_sectors * layout.sector_size
        table_at = layout.reserved_sectors * sector
        root_at = table_at + layout.tables * table_size
        root_end = root_at + layout.root_entries * _DIRECTORY_ENTRY.size
        if len(image) < root_end:
            raise Refusal("this image is damaged: it is cut short")
        self.root = image[root_at:root_end]
        self._table = image[table_at : table_at + table_size]
        self._clusters = image[-(-root_end // sector) * sector : layout.sectors * sector]
        self._cluster_size = layout.cluster_sectors * sector
        self._codepage = codepage
        self._folders_seen: set[int] = set()

    def entries(self, directory: bytes, above: ArchiveEntry) -> Iterator[ArchiveEntry]:
        pieces: list[bytes] = []  # of a long name, which come before the file's own entry
        for (row,) in struct.iter_unpack("32s", directory[: len(directory) // 32 * 32]):
            stem, extension, kind, time, date, start, size = _DIRECTORY_ENTRY.unpack(row)
            if not stem[0]:
                return
            if kind == _LONG_NAME and stem[0] != _DELETED:
                pieces = [row] if row[0] & _LAST_PIECE else [row, *pieces[:19]]
                continue
            name = self._name(stem, extension)
            long_name, pieces = _long_name(pieces, stem + extension) or name, []
            names, long_names = (*above.names, name), (*above.long_names, long_name)
            entry = ArchiveEntry(names, None, stamps.unpack(time, date), long_names)
            if stem[0] == _DELETED or name.startswith(".") or kind & _LABEL or entry.is_hidden:
                continue
            if kind & _FOLDER:
                yield from self._folder(entry, start)
            else:
                data, fault = self._chain(start, size)
                entry = entry._replace(data=data[:size])
                yield _damaged(entry, fault or "is cut short", size) if len(data) < size else entry

    def _folder(self, entry: ArchiveEntry, start: int) -> Iterator[ArchiveEntry]:
        """As much of it as can be read."""
        if start in self._folders_seen:
            yield _damaged(entry, "loops back to another folder")
            return
        self._folders_seen.add(start)
        directory, fault = self._chain(start, len(self._clusters))
        yield entry if directory else _damaged(entry, fault or "has no clusters")
        yield from self.entries(directory, entry)

    def _name(self, stem: bytes, extension: bytes) -> str:
        if stem[0] == 5:  # it stands for the character that would mean "deleted"
            stem = bytes([_DELETED]) + stem[1:]
        name = stem.rstrip(b" \0") + (b"." + extension.rstrip(b" \0")).rstrip(b".")
        return self._codepage.decode(re.sub(rb"[/\\]", b"_", name)) or "_"

    def _chain(self, cluster: int, size: int) -> tuple[bytes, str]:
        """The clusters that hold `size` bytes, or else those before the fault, and what it is."""
        pieces: dict[int, bytes] = {}
        fault = ""
        while cluster < _END_OF_CHAIN and len(pieces) * self._cluster_size < size:
            start = (cluster - _FIRST_CLUSTER) * self._cluster_size
            if cluster in pieces or not 0 <= start < len(self._clusters):
                how = "loops" if cluster in pieces else "leads off the disk"
                fault = f"has a chain of clusters that {how}"
                break
            pieces[cluster] = self._clusters[start : start + self._cluster_size]
            if len(pieces[cluster]) < self._cluster_size:  # the image ends here
                break
            pair = int.from_bytes(self._table[cluster * 3 // 2 :][:2], "little")
            cluster = pair >> 4 if cluster % 2 else pair & 0xFFF
        return b"".join(pieces.values()), fault


def _long_name(pieces: list[bytes], short: bytes) -> str:
    """Windows 95's. DOS renames a file without it, and then the checksum no longer fits."""
    checksum = 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    if any((row[0] & ~_LAST_PIECE, row[13]) != (n, checksum) for n, row in enumerate(pieces, 1)):
        return ""
    text = b"".join(row[1:11] + row[14:26] + row[28:] for row in pieces)
    return re.sub(r"[/\\:]", "_", text.decode("utf-16-le", "replace").partition("\0")[0])


def _damaged(entry: ArchiveEntry, fault: str, size: int = 0) -> ArchiveEntry:
    reason = "this image is damaged: " + "\\".join(entry.long_names) + f" {fault}"
    return entry._replace(data=entry.data or b"", fault=Unreadable(reason, size))
