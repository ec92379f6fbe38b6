"""Definitions, references, and the outline."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lsprotocol import types

from basic.analysis.listing import number_of, rule_of
from basic.analysis.rows import TextRange
from basic.analysis.uses import Role
from basic.analysis.xref import title
from basic.editors.lsp.sheet import Sheet
from basic.editors.lsp.suite import Suite

_GIVING = Role.DECLARED, Role.SET
_MOST_SEARCHED = 20  # programs, so that a hover never keeps the editor waiting


class Subject(NamedTuple):
    """What the cursor is on."""

    sheet: Sheet  # in which `name` has its meaning
    name: int | str | None  # as a Mention has it; None for the whole program
    span: TextRange


def subject_at(suite: Suite, sheet: Sheet, at: TextRange) -> Subject | None:
    if (line := sheet.document.number_at(at.row)) is None:
        return None
    if sheet.label(line).holds(at):
        return Subject(sheet, line, sheet.label(line))
    for mention in reversed([it for it in sheet.mentions if it.line == line]):
        span = sheet.span_of(mention)
        whole = span._replace(start=span.start - 2) if str(mention.subject)[:2] == "FN" else span
        if whole.holds(at):
            return Subject(sheet, mention.subject, span)
    statement, word = sheet.word_at(at) or (None, None)
    if statement and word and statement.span.keyword in ("CHAIN", "MERGE"):
        for join in suite.joins_from(sheet):
            if join.line == line and (to := suite.sheet(join.to)):
                span = sheet.span(line, word.start, word.end)
                if word.kind == "STRING":
                    return Subject(to, None, span)
                if join.entry and join.entry.start == word.start:
                    return Subject(to, join.entry.subject, span)
    return None


def definitions(suite: Suite, subject: Subject) -> list[tuple[Sheet, TextRange]]:
    """Of a variable: its DIM, or else where it is first set, in the nearest program that does."""
    sheet, name, _ = subject
    if name is None:
        return [(sheet, TextRange(0, 0, 0))]
    if isinstance(name, int):
        merged = filter(None, (suite.sheet(it.to) for it in suite.joins_from(sheet) if it.merges))
        holders = [sheet] if name in sheet.program.lines else merged
        return [(it, it.label(name)) for it in holders if name in it.program.lines]
    if home := home_of(suite, sheet, name):
        given = (it for it in home.mentions_of(name) if it.kind in _GIVING)
        return [(home, home.span_of(min(given, key=lambda it: _GIVING.index(it.kind))))]
    return []


def home_of(suite: Suite, sheet: Sheet, name: str) -> Sheet | None:
    nearest = islice(suite.sharing(sheet, name), _MOST_SEARCHED)
    homes = (it for it in nearest if any(use.kind in _GIVING for use in it.mentions_of(name)))
    return next(homes, None)


def references(suite: Suite, subject: Subject, with_own: bool) -> list[tuple[Sheet, TextRange]]:
    sheet, name, _ = subject
    if name is None:
        return [(it.source, it.source.label(it.line)) for it in suite.joins_to(sheet)]
    found = [
        (each, each.span_of(it))
        for each in suite.sharing(sheet, name)
        for it in each.mentions_of(name)
    ]
    if isinstance(name, int):
        for join in suite.joins_to(sheet):
            if join.entry and join.entry.subject == name:
                found.append((join.source, join.source.span_of(join.entry)))
    own = definitions(suite, subject)
    return list(dict.fromkeys(own + found)) if with_own else [it for it in found if it not in own]


def outline(sheet: Sheet) -> list[types.DocumentSymbol]:
    return sorted([*_subroutines(sheet), *_functions(sheet)], key=lambda it: it.range.start)


def _subroutines(sheet: Sheet) -> Iterator[types.DocumentSymbol]:
    """Each lasts until the last RETURN or RESUME that comes before the next."""
    analysis, traps = sheet.analysis, sheet.analysis.flow.traps
    entries = traps | set(analysis.flow.subroutines)
    last, ends = None, {}
    for statement in analysis.listing.statements:
        if statement in entries:
            last = statement
        if last and (statement is last or rule_of(statement) in ("return", "resume")):
            ends[last] = number_of(statement)
    for entry, end in ends.items():
        name = f"{number_of(entry)} {title(analysis, entry, sheet.codepage)}".strip()
        kind = types.SymbolKind.Event if entry in traps else types.SymbolKind.Function
        label = sheet.label(number_of(entry))
        final = sheet.whole_row(max(label.row, sheet.label(end).row))
        whole = types.Range(types.Position(label.row, 0), sheet.range(final).end)
        yield types.DocumentSymbol(name, kind, whole, sheet.range(label))


def _functions(sheet: Sheet) -> Iterator[types.DocumentSymbol]:
    for it in sheet.mentions:
        if it.kind is Role.SET and str(it.subject).startswith("FN"):
            place = sheet.range(sheet.span_of(it))
            yield types.DocumentSymbol(f"FN{it.spelling}", types.SymbolKind.Function, place, place)
