"""A zip of answers, as a class system exports it."""

import re
from pathlib import Path

from basic.base.codepages import CP437
from basic.base.errors import UsageError
from basic.base.paths import describe
from basic.base.reporting import say
from basic.dos.archives import zipped
from basic.dos.archives.contents import Refusal
from basic.testing.scratch import holds_program

_NOT_IN_A_NAME = re.compile(r'[\0-\x1f<>:"|?*]')  # on Windows


def unpack(archive: Path, scratch: Path) -> dict[Path, Path]:
    """Where each program now is, and what to call it. Raises UsageError."""
    names: dict[Path, Path] = {}
    folders: dict[tuple[str, ...], Path] = {}  # numbered, as their names may not suit this system
    try:
        _, entries = zipped.unpack(archive.read_bytes(), CP437)
        for entry in sorted(entries, key=lambda entry: entry.long_names):
            if entry.data is None:
                continue
            *steps, name = entry.long_names
            folder = folders.setdefault(tuple(steps), scratch / str(len(folders)))
            folder.mkdir(parents=True, exist_ok=True)
            name, copies = _NOT_IN_A_NAME.sub("_", name), 1
            path = first = folder / name
            while path.exists():
                copies += 1
                path = first.with_stem(f"{first.stem} ({copies})")
            path.write_bytes(entry.data)
            names[path] = Path(archive, *steps, path.name)
            if entry.fault:
                say(f"{archive}: {entry.fault.reason}")
    except Refusal as refusal:
        raise UsageError(f"{archive}: {refusal}") from None
    except OSError as error:
        raise UsageError(f"{archive}: {describe(error)}") from None
    programs = {path: name for path, name in names.items() if holds_program(path)}
    if not programs:
        raise UsageError(f"{archive} holds no BASIC program")
    for path, shown in names.items():  # so that nobody's work goes missing unnoticed
        if path not in programs:
            say(f"{shown.as_posix()} is not a BASIC program, and is not marked")
    return programs
