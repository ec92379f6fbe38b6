"""Compares a case's outcome with its golden files."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress

from basic.base.codepages import CP437
from basic.testing import matching, pictures, wording
from basic.testing.cases import HEADS, Case
from basic.testing.contents import read_bytes, read_drive, read_text, significant_lines
from basic.testing.outcome import AN_ERROR, OUT_OF_KEYS, Outcome
from basic.testing.summary import is_pinned, read_summary
from basic.testing.update import replace_parts

_SCREENS = (".txt", ".png")
_LONGEST_DIFF = 60
_WIDEST_DIFF = 300
_LARGEST_DIFFED = 100_000  # bytes: the work grows with the square


def pins_only_transcript(case: Case) -> bool:
    return case.has(".transcript") and not any(is_pinned(case, it) for it in _SCREENS)


def types_at_ok(case: Case) -> bool:
    """Before version 3, keys left over were typed in any case, so an old transcript may show it."""
    if not pins_only_transcript(case):
        return True
    summary = read_summary(case)
    is_old = not summary or summary.wording is None
    return is_old and bool(re.search(r"(?m)^Ok\s*\n\s*\S", read_text(case.part(".transcript"))))


def mishap(case: Case, outcome: Outcome) -> str:
    """The error or the want of keys that ended a run, unless the golden files show the same."""
    summary = read_summary(case)
    expected = read_text(case.part(".transcript" if case.has(".transcript") else ".txt"))
    facts = summary.facts if summary else []
    if f"ended: {outcome.ending}" in facts:
        return ""
    if outcome.ending == OUT_OF_KEYS:
        return "wanted more input" if facts or "Ok" in significant_lines(expected) else ""
    error = outcome.ending.partition(", ")[2] if outcome.ending.startswith(AN_ERROR) else ""
    return "" if error in expected else error


def first_difference(fault: str) -> str:
    """One line, from one of the `differences`."""
    heading, *lines = fault.split("\n")
    changes = re.search(r"(?m)(?:^[-+].*\n?)+", fault.partition("\n@@")[2])
    if not changes:
        return lines[0] if lines else heading
    rows = changes[0].splitlines()
    old, new = (next((row[1:] for row in rows if row[:1] == sign), None) for sign in "-+")
    is_shown = heading.endswith((".txt differs:", ".transcript differs:"))
    return ("" if is_shown else f"{heading} ") + matching.contrast(old, new)


def differences(
    case: Case, outcome: Outcome, draws: bool, match: str = matching.EXACT
) -> Iterator[str]:
    """If it `draws`, NAME.diff.png is kept up to date."""
    summary = read_summary(case)
    texts = {".txt": outcome.screen} if is_pinned(case, ".txt") else {}
    texts |= {".transcript": outcome.transcript, ".sound": outcome.sound}
    is_lenient = match != matching.EXACT and (".txt" in texts or case.has(".transcript"))
    if is_lenient:
        yield from _lenient_differences(case, outcome, match)
        texts = {".sound": outcome.sound}
    for suffix, text in texts.items():
        if case.has(suffix) and (diff := _diff(read_text(case.part(suffix)), text)):
            yield f"{case.part(suffix)} differs:\n{diff}"
    if is_pinned(case, ".png") and not (is_lenient and is_pinned(case, ".txt")):
        yield from _picture_differences(case, outcome.png, draws)
    pins_all = not pins_only_transcript(case)
    if pins_all or is_pinned(case, ".out"):
        yield from _file_differences(case, outcome.files)
    has_paper = is_pinned(case, ".printer")
    paper = read_bytes(case.part(".printer")) if has_paper else b""
    if (has_paper or (summary and pins_all)) and paper != outcome.printer:
        diff = _file_diff(paper, outcome.printer)
        yield f"what was printed differs from {case.part('.printer')}:\n{diff}"
    if not (summary and pins_all):
        return
    for suffix in _SCREENS:
        if summary.lists(suffix) and not case.has(suffix):
            yield f"{case.part(suffix)} is missing, though the summary lists it"
    if diff := _diff("\n".join(summary.facts), "\n".join(outcome.facts or [])):
        yield f"{case.part('.summary')} differs:\n{diff}"


def _lenient_differences(case: Case, outcome: Outcome, match: str) -> Iterator[str]:
    """The transcript is compared if there is one, since it has all that the last screen has."""
    path, actual = case.part(".transcript"), outcome.transcript
    if not case.has(".transcript"):
        path, actual = case.part(".txt"), outcome.screen
    expected, summary = read_text(path), read_summary(case)
    readings = [wording.without(actual, pieces) for pieces in outcome.wording]
    if match == matching.LOOSE:
        firsts = [matching.loosely(expected, actual)]
    else:
        if summary and summary.wording is not None:
            expected = wording.without(expected, summary.wording)
        else:  # the guess may leave wording in, so the same guess is tried on this run too
            keys = read_text(case.part(".keys"))
            expected = wording.without(expected, wording.guessed(expected, keys))
            readings.append(wording.without(actual, wording.guessed(actual, keys)))
        firsts = [matching.by_numbers(expected, reading) for reading in readings]
    if first := mishap(case, outcome) or (all(firsts) and firsts[0]):
        yield f"{path} differs:\n{first}"


def _file_differences(case: Case, written: dict[str, bytes]) -> Iterator[str]:
    expected = read_drive(case.part(".out")) if is_pinned(case, ".out") else {}
    for name in sorted(expected.keys() | written.keys()):
        if name not in expected:
            yield f"{name} was written, and is not in {case.part('.out')}"
        elif name not in written:
            yield f"{name} was not written"
        elif expected[name] != written[name]:
            yield f"{name} differs:\n{_file_diff(expected[name], written[name])}"


def _picture_differences(case: Case, actual: bytes, draws: bool) -> Iterator[str]:
    golden, report = case.part(".png"), case.part(".diff.png")
    if not pictures.same(golden, actual):
        amount, sheet = pictures.compare(golden, actual)
        if not draws:
            yield f"{golden} differs in {amount}"
            return
        where = f"see {report} (expected, actual, difference)"
        if not _replace_report(case, sheet):
            where = f"{report} is another file, or could not be written"
        yield f"{golden} differs in {amount}; {where}"
    elif draws and case.has(".diff.png"):
        _replace_report(case, None)


def _replace_report(case: Case, sheet: bytes | None) -> bool:
    path = case.part(".diff.png")
    is_another_cases = case.has(*(f".diff{suffix}" for suffix in (*HEADS, ".keys")))
    is_free = not case.has(".diff.png") and not is_another_cases
    with suppress(OSError):
        if is_free or (pictures.is_report(path) and not path.is_symlink()):
            replace_parts(case, {".diff.png": sheet})
            return True
    return False


def _diff(expected: str, actual: str) -> str:
    old, new = significant_lines(expected), significant_lines(actual)
    if old == new:
        return ""
    lines = list(difflib.unified_diff(old, new, "expected", "actual", lineterm="", n=2))
    return "\n".join(line[:_WIDEST_DIFF] for line in lines[:_LONGEST_DIFF])


def _file_diff(expected: bytes, actual: bytes) -> str:
    pairs = enumerate(zip(expected, actual, strict=False))
    first = next((at for at, (old, new) in pairs if old != new), min(len(expected), len(actual)))
    summary = f"from byte {first} on ({len(expected)} bytes expected, {len(actual)} written)"
    is_text = max(len(expected), len(actual)) <= _LARGEST_DIFFED and b"\0" not in expected + actual
    diff = _diff(CP437.decode(expected), CP437.decode(actual)) if is_text else ""
    old, new = (data[first : first + 16].hex(" ") for data in (expected, actual))
    return f"{summary}\n" + (diff or f"-{old}\n+{new}")
