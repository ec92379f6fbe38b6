"""What is on a drive, as FILES shows it."""

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.directory import Directory


def listing(directory: Directory, mask: bytes) -> list[bytes]:
    """The entries, folders first."""
    drives = directory.drives
    try:
        folder, pattern = drives.split(mask)
    except BasicError:
        raise BasicError(Error.FILE_NOT_FOUND) from None
    if device := names.device(pattern):
        return [drives.codepage.encode(device.ljust(17))]
    entries = []
    for name, status in directory.matching(folder, pattern or "*.*").items():
        directory.glance()
        stem, extension = names.split(name)
        kind = "<DIR>" if status.is_folder else ""
        line = f"{stem:8}{'.' if extension else ' '}{extension:3}{kind:5}"
        entries.append((not status.is_folder, drives.codepage.encode(line)))
    lines = [line for _, line in sorted(entries)]
    if names.matches(pattern or "*.*", ""):
        lines[:0] = [b"        .   <DIR>", b"        ..  <DIR>"]
    if not lines:
        raise (folder / pattern).not_found()
    return lines
