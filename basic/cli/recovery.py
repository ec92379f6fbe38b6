"""Keeps a program whose changes would be lost because the run is over."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.hosts.saving import write_new
from basic.language.listings.reading import Reading
from basic.language.listings.resaving import loads_as, needs_unicode, unicode_file
from basic.language.program import formats
from basic.language.program.store import Program
from basic.language.syntax.lister import list_line
from basic.launch.user_folders import user_store

_LONGEST_STEM = 60


def keep_copy(
    program: Program, origin: Path | None, codepage: Codepage, notify: Callable[[str], None]
) -> Path | None:
    """Beside the file it came from if possible, and never in place of another file."""
    data, stem = _contents(program, codepage), origin.stem[:_LONGEST_STEM] if origin else "untitled"
    for folder in _folders(origin):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            names = (f"{stem}-recovered{number or ''}.bas" for number in count())
            path = write_new(map(folder.absolute().joinpath, names), data)
            notify(f"the program had unsaved changes; they are in {path}")
            return path
    notify("the program had unsaved changes, and no copy could be written; here it is")
    for line in () if program.protected else program.items():
        notify(codepage.decode(list_line(*line)))
    return None


def _contents(program: Program, codepage: Codepage) -> bytes:
    """Text, unless that would not load as the same program."""
    if program.protected:
        return formats.protected_file(program)
    if needs_unicode(program, codepage):
        return unicode_file(program, codepage)
    text = formats.ascii_file(program)
    with suppress(LoadError):
        if loads_as(text, program, Reading(codepage)):
            return text
    return formats.tokenised_file(program)


def _folders(origin: Path | None) -> Iterator[Path]:
    yield origin.parent if origin else Path()
    yield user_store().folder
    with suppress(OSError):
        yield Path(tempfile.gettempdir())
