"""Renames a variable, array or function, but only if the program will do just what it did."""

import re
from collections import defaultdict

from basic.analysis.cures import Edit
from basic.analysis.listing import letters_of, number_of, rule_of
from basic.base.errors import UsageError
from basic.editors.lsp.mentions import IN_MACRO, Mention
from basic.editors.lsp.sheet import Sheet
from basic.editors.lsp.suite import Suite
from basic.language.syntax.tokens import OPTIONAL, TOKENS
from basic.language.values.types import Type

_NAME = re.compile(r"([A-Z][A-Z0-9.]{0,39})([%!#$]?)", re.ASCII | re.IGNORECASE)
_FULL = re.compile(r"(FN)?([^%!#$]+)(.)(.*)")
_SUFFIXES = "%!#$"


def rename(suite: Suite, sheet: Sheet, old: str, wanted: str) -> dict[Sheet, list[Edit]]:
    """Raises UsageError, with the reason."""
    prefix, _, suffix, shape = _parts(old)
    stem, says_suffix = _new_stem(wanted.strip(), prefix, suffix)
    new = prefix + stem.upper() + suffix + shape
    sharing = list(suite.sharing(sheet, old))
    for each in (*sharing, *suite.sharing(sheet, new)) if new != old else ():
        if clash := each.mentions_of(new):
            raise UsageError(f"{wanted} is already used in line {clash[0].line} of {each.name}")
    edits = {}
    for each in sharing:
        for join in suite.joins_from(each):
            if join.passes(old) and not suite.sheet(join.to):
                where = f"line {join.line} of {each.name}"
                raise UsageError(f"{where} passes it to a program that cannot be found")
        _refuse_hidden_uses(each, old)
        if each.mentions_of(old):
            edits[each] = _edits(each, old, stem, says_suffix)
            _verify(each, each.edited(edits[each]), wanted)
    return edits


def _parts(name: str) -> tuple[str, ...]:
    """FN, the stem, the suffix, and what marks an array or a parameter."""
    match = _FULL.fullmatch(name)
    assert match
    return match.groups("")


def _new_stem(wanted: str, prefix: str, suffix: str) -> tuple[str, bool]:
    if prefix and wanted.upper().startswith(prefix):
        wanted = wanted[2:]
    if not (match := _NAME.fullmatch(wanted.removesuffix("()"))):
        raise UsageError("a name is a letter, then up to 39 letters, digits and full stops")
    stem, word = match[1], match[1].upper()
    if {word, word + suffix} & (TOKENS.keys() - OPTIONAL):
        raise UsageError(f"{wanted} is a reserved word")
    if word.startswith(("FN", "USR")):
        raise UsageError("FN and USR are reserved, so no name can start with them")
    if match[2] not in ("", suffix):
        raise UsageError(f"{wanted} would change its type, which is {Type(suffix).name.lower()}")
    return stem, bool(match[2])


def _edits(sheet: Sheet, old: str, stem: str, says_suffix: bool) -> list[Edit]:
    """A name gains its suffix where its new first letter would give it another type."""
    prefix, old_stem, suffix, shape = _parts(old)
    own, letter = sheet.mentions_of(old), stem[0].upper()

    def namesakes(name: str) -> list[Mention]:
        """Whatever their types."""
        return [
            it for end in _SUFFIXES for it in sheet.mentions_of(prefix + name.upper() + end + shape)
        ]

    spellings = {it.spelling for it in namesakes(old_stem)}
    if _is_in_doubt(sheet, old_stem[0]) and old_stem in spellings:
        is_alike = _declarations(sheet, letter) == _declarations(sheet, old_stem[0])
        if says_suffix or len(spellings) > 1 or not is_alike:
            raise UsageError(f"the type of {old_stem} depends on which DEFtype has run")
        needs_suffix = False
    else:
        is_default = sheet.analysis.listing.types[letter].value == suffix
        needs_suffix = says_suffix or not is_default or _is_in_doubt(sheet, letter)
    if _is_in_doubt(sheet, letter) and stem.upper() != old_stem and (others := namesakes(stem)):
        raise UsageError(f"{stem} is already used in line {others[0].line} of {sheet.name}")
    return [
        Edit(sheet.span_of(it), stem + suffix * (needs_suffix or it.spelling[-1] == suffix))
        for it in own
    ]


def _declarations(sheet: Sheet, letter: str) -> list[tuple[int, int]]:
    """Where the DEFINTs and their kin that cover it are."""
    return [
        (number_of(statement), statement.span.end)
        for statement, tree in sheet.analysis.listing.trees("def_type")
        if letter in letters_of(tree)
    ]


def _is_in_doubt(sheet: Sheet, letter: str) -> bool:
    """Whether its type may change: it has two, is used before it has one, or CLEAR resets it."""
    listing = sheet.analysis.listing
    if not (declared := _declarations(sheet, letter)):
        return False
    bare = (it for it in sheet.mentions if it.spelling[:1] == letter)
    return (
        letter in listing.unsure
        or any((it.line, it.start) < declared[0] for it in bare if it.spelling[-1] not in _SUFFIXES)
        or any((number_of(it), it.span.end) > declared[-1] for it, _ in listing.trees("clear"))
    )


def _refuse_hidden_uses(sheet: Sheet, old: str) -> None:
    if (stem := _parts(old)[1]) not in sheet.text.upper():
        return
    listing = sheet.analysis.listing
    for row in sheet.stray_rows():
        if any(
            it.kind == "NAME" and it.value.rstrip(_SUFFIXES) == stem for _, it in sheet.words(row)
        ):
            raise UsageError(
                f"row {row + 1} of {sheet.name} names it, but is no line of the program"
            )
    for statement in listing.statements if listing.has("draw", "play") else ():
        if rule_of(statement) not in ("draw", "play", "rem"):
            texts = (it.value for it in statement.span.lexemes if it.kind in ("STRING", "TEXT"))
            for match in (it for text in texts for it in IN_MACRO.finditer(text)):
                if listing.full_name(match[1].decode().upper()) + "()" * bool(match[2]) == old:
                    where = f"line {number_of(statement)} of {sheet.name}"
                    raise UsageError(f"a string in {where} may name it for DRAW or PLAY")


def _verify(before: Sheet, after: Sheet, wanted: str) -> None:
    """Each line must have the same keywords, and the same names must be one variable."""

    def meaning(sheet: Sheet) -> dict[int, list[object]]:
        lines: dict[int, list[object]] = defaultdict(list)
        firsts: dict[int | str, int] = {}
        for it in sheet.mentions:
            lines[it.line].append(firsts.setdefault(it.subject, len(firsts)))
        for statement in sheet.analysis.listing.statements:
            words = statement.span.lexemes
            lines[number_of(statement)] += [it.kind == "KEYWORD" and it.value for it in words]
        return lines

    old, new = meaning(before), meaning(after)
    spoilt = [{row.number for row in it.document.loader.spoilt} for it in (before, after)]
    if rows := spoilt[1] - spoilt[0]:
        raise UsageError(f"{wanted} would make row {min(rows)} of {before.name} too long")
    for line in sorted(old):
        if old[line] != new[line]:
            raise UsageError(f"{wanted} would change the meaning of line {line} of {before.name}")
