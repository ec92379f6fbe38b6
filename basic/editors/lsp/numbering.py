"""The number for a new line, and new numbers for old ones."""

import re
from itertools import count

from lsprotocol import types

from basic.analysis.cures import Edit, number_between
from basic.analysis.renumbering import Plan, Renumberer
from basic.base.errors import UsageError
from basic.editors.lsp.sheet import ROW_END, Sheet
from basic.editors.lsp.suite import Suite
from basic.language.listings.loading import Notify
from basic.language.syntax.tokens import LAST_LINE_NUMBER

_LABEL = re.compile(r"\s*([0-9]{1,5})")
_STEPS = 10, 5, 2, 1


def next_number(sheet: Sheet, row: int) -> int | None:
    """For a row that has none, if there is room between its neighbours."""
    above, below = _labels(sheet.rows[:row]), _labels(sheet.rows[row + 1 :])
    if _LABEL.match(sheet.rows[row]):
        return None
    number = number_between(above[-1] if above else 0, below[0] if below else None)
    return None if number in above + below else number


def on_enter(sheet: Sheet, row: int) -> list[types.TextEdit]:
    """An empty row above means that the writer wants none.

    The line end is put back by one edit and replaced by another: after a plain insertion Neovim
    would leave its cursor before the number.
    """
    if not (row and _LABEL.match(sheet.rows[row - 1]) and (number := next_number(sheet, row))):
        return []
    indent = len(sheet.rows[row]) - len(sheet.rows[row].lstrip())
    above = sheet.range(sheet.whole_row(row - 1)).end
    return [
        types.TextEdit(types.Range(above, above), ROW_END.findall(sheet.text)[row - 1]),
        types.TextEdit(types.Range(above, types.Position(row, indent)), f"{number} "),
    ]


def plan_for(sheet: Sheet, rows: range) -> Plan:
    """The roundest numbers for these rows that fit between the lines around them."""
    if not (chosen := _labels(sheet.rows[rows.start : rows.stop])):
        raise UsageError("there is no numbered line in the selection")
    only, every = range(min(chosen), max(chosen) + 1), set(_labels(sheet.rows))
    floor = max((it for it in every if it < only.start), default=0)
    limit = min((it for it in every if it >= only.stop), default=LAST_LINE_NUMBER + 1)
    size = sum(it in only for it in every)
    for step in _STEPS:
        for start in (only.start // step * step, floor // step * step + step):
            if floor < start and start + (size - 1) * step < limit:
                return Plan(start, step, only)
    raise UsageError("there is no room between the lines around these; renumber the whole file")


def renumber(suite: Suite, sheet: Sheet, plan: Plan, notify: Notify) -> dict[Sheet, list[Edit]]:
    """A CHAIN that starts it at a line follows that line. Raises LoadError and UsageError."""
    data = sheet.text.encode("utf-8-sig", "surrogatepass")
    result = Renumberer(sheet.name, sheet.reading, notify).renumber(data, plan)
    rows = ROW_END.split(result.decode("utf-8-sig", "surrogatepass"))
    changed = zip(count(), sheet.rows, rows, strict=False)
    edits = {sheet: [Edit(sheet.whole_row(at), new) for at, old, new in changed if old != new]}
    for join in suite.joins_to(sheet):
        entry = join.entry
        if entry and isinstance(entry.subject, int) and entry.subject in sheet.program.lines:
            [new] = _labels([rows[sheet.label(entry.subject).row]])
            if new == entry.subject:
                continue
            if join.source is sheet or join.source.why_unchangeable:
                where = f"line {join.line} of {join.source.name}"
                notify(f"mend {where} by hand: it starts this at {entry.subject}, now {new}")
            else:
                edits.setdefault(join.source, []).append(Edit(join.source.span_of(entry), str(new)))
    return edits


def _labels(rows: list[str]) -> list[int]:
    return [int(match[1]) for row in rows if (match := _LABEL.match(row))]
