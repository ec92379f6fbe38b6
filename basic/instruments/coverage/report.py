"""Coverage for people, and as lcov for editors and CI."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from textwrap import fill

from basic.base.paths import as_text
from basic.instruments.coverage.tally import Counts, Tally


def summary(tally: Tally) -> Iterator[str]:
    for path, statements in sorted(tally.items()):
        runs = [counts["runs"] for counts in statements.values()]
        branches = [count for counts in statements.values() for count in counts["branches"]]
        yield f"{_shown(path)}: statements {_share(runs)}, branches {_share(branches)}"
        lines = _by_line(statements)
        never = {line for line, parts in lines.items() if not any(it["runs"] for it in parts)}
        partly = {line for line, parts in lines.items() if not all(map(_is_covered, parts))}
        for label, numbers in (("never run", never), ("partly run", partly - never)):
            if numbers:
                text = f"{label}: {_ranges(list(lines), numbers)}"
                yield fill(
                    text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
                )


def lcov(tally: Tally) -> bytes:
    records = (line for path in sorted(tally) for line in _record(path, tally[path]))
    return "".join(line + "\n" for line in records).encode()


def _record(path: str, statements: dict[str, Counts]) -> Iterator[str]:
    lines = sorted(_by_line(statements).values(), key=lambda parts: parts[0]["row"])
    yield from ("TN:", f"SF:{_shown(path)}")
    taken = []
    for parts in lines:
        for block, counts in enumerate(parts):
            taken += counts["branches"]
            for branch, count in enumerate(counts["branches"]):
                yield f"BRDA:{counts['row']},{block},{branch},{count if counts['runs'] else '-'}"
    yield from (f"BRF:{len(taken)}", f"BRH:{sum(map(bool, taken))}")
    runs = {parts[0]["row"]: max(counts["runs"] for counts in parts) for parts in lines}
    yield from (f"DA:{row},{count}" for row, count in runs.items())
    yield from (f"LF:{len(runs)}", f"LH:{sum(map(bool, runs.values()))}", "end_of_record")


def _by_line(statements: dict[str, Counts]) -> dict[int, list[Counts]]:
    ordered = sorted(statements.values(), key=lambda counts: counts["line"])
    return {line: list(parts) for line, parts in groupby(ordered, lambda counts: counts["line"])}


def _is_covered(counts: Counts) -> bool:
    return bool(counts["runs"]) and all(counts["branches"])


def _share(counts: list[int]) -> str:
    """Rounded down, so that 100% means all."""
    done = sum(map(bool, counts))
    return f"{100 * done // len(counts) if counts else 100}% ({done}/{len(counts)})"


def _ranges(lines: list[int], chosen: set[int]) -> str:
    runs = [list(run) for is_chosen, run in groupby(lines, chosen.__contains__) if is_chosen]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)


def _shown(path: str) -> str:
    with suppress(ValueError, OSError):
        path = Path(path).relative_to(os.path.realpath(".")).as_posix()
    return as_text(path)
