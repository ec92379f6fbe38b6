"""The results as a CSV file."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from basic.base.paths import as_text
from basic.testing.cases import Case
from basic.testing.judge import Verdict

# Where the list separator is a semicolon, a cell may start after one.
_FORMULA = re.compile(r'^(?=[\W\d])|(?<=[;\t])(?="*[-+=@]|\s+=)')


def marks(verdicts: Mapping[Case, Verdict]) -> bytes:
    """A row for each program that stood in, or else for each case."""
    by_program: dict[Path | None, list[Verdict]] = defaultdict(list)
    for case, verdict in verdicts.items():
        by_program[case.stand_in].append(verdict)
    rows: list[list[str | int]]
    if None in by_program:
        rows = [["case", "result", "first difference"]]
        rows += [[case.name, it.mark, it.first_difference] for case, it in verdicts.items()]
    else:
        cases = list(dict.fromkeys(case._replace(stand_in=None) for case in verdicts))
        names = [case.part("").name for case in cases]
        if len(set(names)) < len(names):
            names = [case.name for case in cases]
        # Two columns for the score, since 1/2 would be taken for a date.
        rows = [["program", "passed", "of", *names, *(f"{it}: first difference" for it in names)]]
        for program, row in by_program.items():
            score = sum(not it.faults for it in row), len(row)
            cells = [it.mark for it in row] + [it.first_difference for it in row]
            rows.append([Path(program or "").as_posix(), *score, *cells])
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(it) if isinstance(it, str) else it for it in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _inert(text: str) -> str:
    return _FORMULA.sub("'", as_text(text))
