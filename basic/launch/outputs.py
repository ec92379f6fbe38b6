"""The guard on every output option: it never writes over a program or a file of another kind."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import combinations, count
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import BasicError, UsageError
from basic.dos.host_files import open_to_append, replace_file
from basic.dos.mounting import is_archive
from basic.language.listings.loading import other_kind
from basic.language.program import formats
from basic.launch.recognising import may_be_program

_SAMPLE = 16384  # bytes; more than a screen's text
_PROGRAMS = (".bas", ".asc")
# A key script or a printout can say anything, so there only its name gives a document away.
_DOCUMENTS = (
    "bat c cfg cpp css csv dat doc h htm html ini ipynb java js json md program py rs rst rtf sh"
    " summary svg switches tex toml ts tsv xml yaml yml"
)


class OutputKind(NamedTuple):
    name: str
    fits: Callable[[Path, bytes], object]  # given the start of a file that is there already


def _starting(name: str, start: bytes) -> OutputKind:
    return OutputKind(name, lambda path, data: re.match(start, data, re.DOTALL))


def _is_screen(path: Path, data: bytes) -> object:
    return re.fullmatch(r"(?:[^\0\n]{0,80}\r?\n){25}", data.decode(errors="replace"))


def _is_key_script(path: Path, data: bytes) -> bool:
    if _is_document(path, data) or re.search("[\0-\6\ufffd]", data.decode(errors="replace")[:-1]):
        return False
    return path.suffix.lower() == ".keys" or b"{after " in data or not may_be_program(data)


def _is_printout(path: Path, data: bytes) -> bool:
    """LLIST prints a listing, but only with CR LFs and no Ctrl-Z."""
    if path.suffix.lower() == ".pdf":  # the pages go under a free name
        return True
    if _is_document(path, data) or formats.is_binary(data):
        return False
    return not (may_be_program(data) and re.search(rb"\x1a|(?<!\r)\n(?!\r)", data))


def _is_document(path: Path, data: bytes) -> bool:
    return path.suffix[1:].lower() in _DOCUMENTS.split() or bool(other_kind(data))


KEY_SCRIPT = OutputKind("a key script", _is_key_script)
PRINTOUT = OutputKind("a printout", _is_printout)
SCREEN_TEXT = OutputKind("a screen's text", _is_screen)
PNG = _starting("a PNG picture", rb"\x89PNG")
CAPTURES = {".gif": _starting("a GIF", rb"GIF8"), ".wav": _starting("a WAV", rb"RIFF....WAVE")}
JUNIT = _starting("a JUnit report", rb"\s*(<\?xml[^>]*>\s*)?<testsuite")
MARKS = _starting("a table of results", rb'\xef\xbb\xbf"(program","passed|case","result)",')
LCOV = _starting("an lcov report", rb"TN:|SF:")
PAGE = _starting("a page of pybasic's", rb'<!doctype html>.{,999}content="pybasic share"')
GRAPH = _starting("a Graphviz graph", rb"\s*(strict\s+)?digraph\b")


def guard(
    outputs: Iterable[tuple[Path | None, OutputKind]], inputs: Iterable[Path | None] = ()
) -> None:
    """Raises UsageError. It is asked before a run, so that a long game is not played in vain."""
    wanted = [(path, kind) for path, kind in outputs if path and not _is_stream(path)]
    present = [path for path in inputs if path and os.path.isfile(path)]
    for (one, _), (other, _) in combinations(wanted, 2):
        if os.path.realpath(one) == os.path.realpath(other):
            raise UsageError(f"{one} is named for two outputs")
    for path, kind in wanted:
        try:
            if path.is_dir():
                raise UsageError(f"{path} is a folder")
            if not path.parent.is_dir():
                raise UsageError(f"there is no folder {path.parent}")
            if path.is_file() and (objection := _objection(path, kind, present)):
                raise UsageError(f"{path} is {objection}, and will not be overwritten")
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}") from None


def write_output(path: Path, kind: OutputKind, data: bytes) -> None:
    """Raises UsageError."""
    guard([(path, kind)])  # again, since the run may have made it
    try:
        if _is_stream(path):
            with open_to_append(path) as stream:
                stream.write(data)
        else:
            replace_file(path, data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    except BasicError as error:
        raise UsageError(f"cannot write {error.hint or path}") from None


def keep_unless_script(path: Path, data: bytes, notify: Callable[[str], None]) -> None:
    """Any text could be a key script, so one with another name is copied before it is replaced."""
    if _is_stream(path) or not path.is_file() or path.suffix.lower() == ".keys":
        return
    guard([(path, KEY_SCRIPT)])
    if (old := path.read_bytes()) not in (b"", data) and b"{after " not in old:
        backups = (Path(f"{path}.{number:03}" if number else f"{path}.bak") for number in count())
        backup = next(name for name in backups if not os.path.lexists(name))
        write_output(backup, KEY_SCRIPT, old)
        notify(f"{path} may not be a key script, so it is kept as {backup}")


def _is_stream(path: Path) -> bool:
    """A pipe or a device; or /dev/stdout, wherever that has been sent."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or bool(re.match(r"/dev/(std|fd/)", str(path)))


def _objection(path: Path, kind: OutputKind, inputs: list[Path]) -> str | None:
    if any(map(path.samefile, inputs)):
        return "an input of this run"
    with path.open("rb") as file:
        data = file.read(_SAMPLE)
    real = Path(os.path.realpath(path))
    if is_archive(path) or is_archive(real):
        return "an archive"
    if data and (path.suffix.lower() in _PROGRAMS or real.suffix.lower() in _PROGRAMS):
        return "a program"
    return None if not data or kind.fits(real, data) else f"not {kind.name}"
