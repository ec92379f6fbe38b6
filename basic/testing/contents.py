"""Reads golden files, and what is on a scratch drive before and after a run."""

import hashlib
import os
from pathlib import Path

from basic.base.codepages import CP437
from basic.base.text import decode
from basic.testing.cases import entries_below

MEGABYTES_KEPT = 64  # of a case's files, which are compared in memory


def files_below(folder: Path) -> dict[str, Path]:
    """Every file, by its path in capitals."""
    paths = (path for path in entries_below(folder) if path.is_file())
    return {path.relative_to(folder).as_posix().upper(): path for path in paths}


def folders_below(folder: Path) -> set[str]:
    paths = (path for path in entries_below(folder) if path.is_dir())
    return {path.relative_to(folder).as_posix().upper() for path in paths}


def read_drive(folder: Path) -> dict[str, bytes]:
    return _read_all(files_below(folder))


def fingerprints(drive: Path) -> dict[str, tuple[int, bytes]]:
    """The size and digest of every file."""
    return {name: fingerprint(path) for name, path in files_below(drive).items()}


def fingerprint(path: Path) -> tuple[int, bytes]:
    return path.stat().st_size, _digest(path)


def read_changes(drive: Path, before: dict[str, tuple[int, bytes]]) -> dict[str, bytes]:
    changed = {}
    for name, path in files_below(drive).items():
        size, digest = before.get(name, (None, None))
        if size != path.stat().st_size or digest != _digest(path):
            changed[name] = path
    return _read_all(changed)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _read_all(files: dict[str, Path]) -> dict[str, bytes]:
    sizes = {name: path.stat().st_size for name, path in files.items()}
    if sum(sizes.values()) > MEGABYTES_KEPT * 1_000_000:
        largest = max(sizes, key=sizes.__getitem__)
        raise ValueError(
            f"{largest} has {sizes[largest]:,} bytes; a case may leave {MEGABYTES_KEPT} MB in all"
        )
    return {name: path.read_bytes() for name, path in files.items()}


def read_bytes(path: Path) -> bytes:
    """Nothing, if there is no such file. Raises ValueError and OSError."""
    if not os.path.lexists(path):
        return b""
    if not path.is_file():
        raise ValueError(f"{path} is not a file")
    return _read_all({path.name: path})[path.name]


def read_text(path: Path) -> str:
    """Nothing, if there is no such file. Raises ValueError and OSError."""
    if not os.path.lexists(path):
        return ""
    if path.stat().st_size > MEGABYTES_KEPT * 1_000_000 or not path.is_file():
        raise ValueError(f"{path} is not a text file of up to {MEGABYTES_KEPT} MB")
    text, _ = decode(path.read_bytes(), CP437)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def significant_lines(text: str) -> list[str]:
    """Editors change line ends, and add and drop blanks at the ends of lines and files."""
    lines = text.rstrip().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [line.rstrip() for line in lines]
