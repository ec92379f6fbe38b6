"""Says how two runs of a trial differ, and which of its steps show it."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from basic.base.codepages import CP437
from dev.compare.runs import Remains
from dev.compare.trial import LOG

_MOST_ROWS = 4


def describe(original: Remains, ours: Remains) -> list[str]:
    """Nothing, if they are alike."""
    if ours.trouble:
        return [ours.trouble]
    return [*_screens(original, ours), *_files(original.files, ours.files)]


def differing_steps(original: Remains, ours: Remains) -> list[int]:
    """Of a logged trial. Once one run has stopped, its later steps are not counted."""
    theirs, mine = _sections(original), _sections(ours)
    steps = [step for step in theirs if step in mine and theirs[step] != mine[step]]
    if theirs.keys() != mine.keys():
        steps.append(max(min(theirs.keys() ^ mine.keys()) - 1, 0))
    return sorted(set(steps))


def _sections(remains: Remains) -> dict[int, bytes]:
    parts = re.split(rb"<(\d+)>\r\n", remains.files.get(LOG, b"").removesuffix(b"\x1a"))
    return {int(step): text for step, text in zip(parts[1::2], parts[2::2], strict=True)}


def _screens(original: Remains, ours: Remains) -> Iterator[str]:
    if original[:2] != ours[:2] or len(original.screen) != len(ours.screen):
        yield "the video modes differ"
    elif original.screen != ours.screen:
        yield from (
            islice(_text(original, ours), 2 * _MOST_ROWS)
            if ours.is_text
            else _pixels(original, ours)
        )
    elif not ours.is_text:
        for index in set(ours.screen):
            if original.palette[index] != ours.palette[index]:
                yield f"colour {index}: {original.palette[index]}, pybasic {ours.palette[index]}"


def _text(original: Remains, ours: Remains) -> Iterator[str]:
    size = 2 * ours.width
    for row, start in enumerate(range(0, len(ours.screen), size), 1):
        theirs, mine = original.screen[start : start + size], ours.screen[start : start + size]
        if theirs[::2] != mine[::2]:
            yield f"row {row:2} original |{_shown(theirs[::2].rstrip(b' '))}|"
            yield f"row {row:2} pybasic  |{_shown(mine[::2].rstrip(b' '))}|"
        elif theirs != mine:
            at = next(at for at in range(size) if theirs[at] != mine[at])
            yield f"row {row} cell {at // 2 + 1}: colour {theirs[at]:02X}, pybasic {mine[at]:02X}"


def _pixels(original: Remains, ours: Remains) -> Iterator[str]:
    pairs = enumerate(zip(original.screen, ours.screen, strict=True))
    wrong = [(at, theirs, mine) for at, (theirs, mine) in pairs if theirs != mine]
    samples = (f"({at % ours.width},{at // ours.width}) {a} not {b}" for at, a, b in wrong[:4])
    yield f"{len(wrong)} pixels differ, the original's first: {'; '.join(samples)}"


def _files(original: dict[str, bytes], ours: dict[str, bytes]) -> Iterator[str]:
    for name in sorted(original.keys() | ours.keys()):
        if name not in original or name not in ours:
            yield f"{name} is left only by {'pybasic' if name in ours else 'the original'}"
        elif original[name] != ours[name]:
            rows = zip_longest(
                *(files[name].split(b"\r\n") for files in (original, ours)), fillvalue=b""
            )
            for theirs, mine in islice((pair for pair in rows if pair[0] != pair[1]), _MOST_ROWS):
                yield f"{name} original |{_shown(theirs)[:160]}|"
                yield f"{name} pybasic  |{_shown(mine)[:160]}|"
            if original[name].strip(b"\r\n") == ours[name].strip(b"\r\n"):
                yield f"{name} differs in its line ends"


def _shown(data: bytes) -> str:
    return "".join("·" if code in (0, 255) else CP437.glyphs[code] for code in data)
