"""What may be typed next. The editor narrows it down."""

import re

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from basic.analysis.rows import TextRange
from basic.editors.lsp.hover import type_of
from basic.editors.lsp.keywords import entries, entries_for
from basic.editors.lsp.mentions import is_parameter
from basic.editors.lsp.numbering import next_number
from basic.editors.lsp.sheet import Sheet
from basic.language.syntax.tokens import BEFORE_LINE_NUMBERS

_BEGUN = re.compile(r"(?:[A-Za-z][A-Za-z0-9.]*[%!#$]?|[0-9]+)?$")
_TAKE_LINES = BEFORE_LINE_NUMBERS - {"THEN", "ELSE", "ERL"}
Offer = tuple[str, Kind, str]  # its text, and a few words about it


def complete(sheet: Sheet, at: TextRange) -> list[types.CompletionItem]:
    before = sheet.rows[at.row][: at.start]
    typed = at._replace(start=next(_BEGUN.finditer(before)).start())
    words = [(span, word) for span, word in sheet.words(at.row) if span.start < at.start]
    earlier = [
        word.value
        for span, word in words
        if span.end <= typed.start and word.kind != "LINE_NUMBER" and word.value != ","
    ]
    span, word = words[-1] if words else (at, None)
    is_closed = at.start >= span.end > span.start + 1 and before[span.end - 1 : span.end] == '"'
    if word and (word.kind == "TEXT" or (word.kind == "STRING" and not is_closed)):
        return []
    if not before.strip():
        number = next_number(sheet, at.row)
        offers = [(f"{number} ", Kind.Value, "the next line number")] if number else []
    elif (earlier and earlier[-1] in _TAKE_LINES) or (word and word.kind == "LINE_NUMBER"):
        offers = [_line(sheet, number) for number in sheet.program.numbers()]
    elif before[typed.start :].isdigit():
        return []
    else:
        offers = [*_names(sheet, typed), *_keywords()]
    place = sheet.range(typed)
    return [
        types.CompletionItem(
            text,
            kind=kind,
            detail=detail,
            sort_text=f"{order:05}",
            text_edit=types.TextEdit(place, text),
        )
        for order, (text, kind, detail) in enumerate(offers)
    ]


def _line(sheet: Sheet, number: int) -> Offer:
    label = sheet.label(number)
    return str(number), Kind.Reference, sheet.rows[label.row][label.end :].strip()[:60]


def _names(sheet: Sheet, typed: TextRange) -> list[Offer]:
    line, found = sheet.document.number_at(typed.row), {}
    for it in sheet.mentions:
        is_being_typed = it.line == line and sheet.span_of(it).holds(
            typed._replace(start=typed.end)
        )
        if isinstance(name := it.subject, str) and not (is_parameter(name) or is_being_typed):
            kind = Kind.Function if name.startswith("FN") else Kind.Variable
            text = sheet.analysis.listing.short_name(name).removesuffix(")")
            found[name] = text, kind, type_of(name)
    return sorted(found.values())


def _keywords() -> list[Offer]:
    words = sorted({word for entry in entries() for word in entry.words})
    return [(word, Kind.Keyword, entries_for(word)[0].form) for word in words]
