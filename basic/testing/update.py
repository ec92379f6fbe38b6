"""Writes a case's golden files: all of them, or none if any is not ours to change."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from basic.testing import pictures
from basic.testing.cases import Case
from basic.testing.contents import read_bytes, read_drive, read_text, significant_lines
from basic.testing.outcome import Outcome
from basic.testing.ownership import Claims, is_foreign
from basic.testing.summary import Summary, is_pinned

Contents = bytes | dict[str, bytes] | None  # of a file, of a folder, or of what is to go


class Pins(NamedTuple):
    """What a case is to pin."""

    transcript: bool = False
    sound: bool = False
    the_rest: bool = True


def changes_for(case: Case, outcome: Outcome, pins: Pins) -> dict[str, Contents]:
    """By suffix. Files that are right already are left alone."""
    wanted: dict[str, Contents] = {
        ".txt": outcome.screen.encode() if outcome.is_text else None,
        ".png": outcome.png,
        ".out": outcome.files or None,
        ".printer": outcome.printer or None,
    }
    if not pins.the_rest:
        wanted = dict.fromkeys(wanted)
    if pins.transcript:
        wanted[".transcript"] = outcome.transcript.encode()
    if pins.sound:
        wanted[".sound"] = outcome.sound.encode()
    if outcome.facts is not None:
        facts = outcome.facts if pins.the_rest else []
        wording = None if pins.the_rest or outcome.types_at_ok else list(outcome.wording.certain)
        wanted[".summary"] = Summary(facts, list(_names(wanted)), wording).text().encode()

    def is_due(suffix: str, new: Contents) -> bool:
        if new is None:
            return is_pinned(case, suffix)
        # A user's file that happens to be right must not slip into the summary unasked.
        is_claimed = ".summary" in wanted and is_foreign(case, suffix)
        return is_claimed or not _holds(case.part(suffix), new)

    return {suffix: new for suffix, new in wanted.items() if is_due(suffix, new)}


def carry_out(
    case: Case, changes: dict[str, Contents], force: bool, claims: Claims | None = None
) -> list[str]:
    """What stood in the way, if anything."""
    refusals = list((claims or Claims([case])).objections(case, changes, force))
    if changes and not refusals:
        replace_parts(case, changes)
    return refusals


def _names(parts: dict[str, Contents]) -> Iterator[str]:
    for suffix, contents in parts.items():
        if isinstance(contents, dict):
            yield from (f"{suffix}/{name}" for name in sorted(contents))
        elif contents is not None:
            yield suffix


def _holds(path: Path, contents: bytes | dict[str, bytes]) -> bool:
    with suppress(OSError, ValueError):
        if isinstance(contents, dict):
            return read_drive(path) == contents
        if path.suffix == ".png":
            return pictures.same(path, contents)
        if path.suffix == ".printer":
            return read_bytes(path) == contents
        if path.is_file():
            return significant_lines(read_text(path)) == significant_lines(contents.decode())
    return False


def replace_parts(case: Case, changes: Mapping[str, Contents]) -> None:
    """Everything is drafted, then renamed into place: no link is followed, no file half written."""
    folder = case.head.with_name(f".pybasic-{os.urandom(6).hex()}")
    try:
        folder.mkdir()
        moves = []
        for suffix, contents in changes.items():
            path, draft = case.part(suffix), Path(folder, "new" + suffix)
            if os.path.lexists(path):
                moves.append((path, Path(folder, "old" + suffix)))
            if contents is not None:
                _write(draft, contents)
                moves.append((draft, path))
        _move_all(moves)
    except OSError as error:
        raise OSError(error.errno, f"cannot write its files: {error.strerror}", case.name) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _write(path: Path, contents: bytes | dict[str, bytes]) -> None:
    if isinstance(contents, bytes):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    else:
        for name, data in contents.items():
            _write(path / name, data)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one fails, or Ctrl+C comes, those made so far are undone."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.rename(source)
        raise
