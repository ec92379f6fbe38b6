"""Finds the changes that release 0.2.0 kept in the data folder, by the archive's digest.

They are copied and never moved, since every archive with those bytes has a claim to them.
"""

import hashlib
import io
import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

_MOST_ADDED = 20  # files


class OldChanges(NamedTuple):
    folder: Path
    packed: bytes | None = None  # the archive as it was then, unless that is unknown

    @property
    def heirs(self) -> Path:
        """It has an empty file for each archive that has taken these changes over."""
        return self.folder.parent.with_name("taken-over") / self.folder.name

    def note_heir(self, key: str) -> None:
        with suppress(OSError):
            self.heirs.mkdir(parents=True, exist_ok=True)
            (self.heirs / key).touch(exist_ok=False)

    def is_due_to(self, archive: Path, key: str) -> bool:
        """Not twice, or nobody could start afresh; and not to a copy that was made afterwards."""
        times = [heir.stat().st_mtime for heir in self.heirs.glob("*")]
        is_later = bool(times) and archive.stat().st_mtime > min(times)
        return not is_later and not (self.heirs / key).exists()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def plain_stem(archive: Path) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "_", archive.stem)[:40]


def find(store: Path, archive: Path, data: bytes, key: str) -> OldChanges | None:
    """The archive's own changes, or else unclaimed ones that only have its name."""
    if not os.path.isdir(store):
        return None
    namesakes = sorted(store.glob(f"{plain_stem(archive)}-*"), key=os.path.getmtime, reverse=True)
    for packed in chain([data], _before_additions(data) if namesakes else ()):
        if folder := min(store.glob(f"*-{digest(packed)}"), default=None):
            found = OldChanges(folder, packed)
            return found if found.is_due_to(archive, key) else None
    return next((it for it in map(OldChanges, namesakes) if not it.heirs.exists()), None)


def _before_additions(data: bytes) -> Iterator[bytes]:
    """A zip as it was without its last file, its last two, and so on. Packers add at the end."""
    with suppress(BadZipFile, ValueError, NotImplementedError, struct.error):
        with ZipFile(io.BytesIO(data)) as archive:
            members, start, comment = archive.infolist(), archive.start_dir, archive.comment
        ends = [start]  # of each member's row in the directory
        for _ in members:
            ends.append(ends[-1] + 46 + sum(struct.unpack_from("<3H", data, ends[-1] + 28)))
        for count in reversed(range(len(members))[-_MOST_ADDED:]):
            rows, cut = data[start : ends[count]], members[count].header_offset
            last = struct.pack("<4s4x2H2IH", b"PK\5\6", count, count, len(rows), cut, len(comment))
            yield data[:cut] + rows + last + comment
