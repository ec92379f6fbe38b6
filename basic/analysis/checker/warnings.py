"""What is probably a mistake, though the program may run."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby, islice

from basic.analysis.checker.callers import Callers
from basic.analysis.checker.errors import has_unread_text
from basic.analysis.checker.finding import Finding
from basic.analysis.flow import Edge, Way
from basic.analysis.listing import number_of, rule_of
from basic.analysis.uses import Role, Use
from basic.analysis.whole import Analysis
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS
from basic.interpreter.runtime.code import Statement

_FROM_ELSEWHERE = {"SQRT": "SQR", "LN": "LOG", "ATAN": "ATN", "RAND": "RND", "SIGN": "SGN"}
_SHORT = 8  # statements: with a SAVE among them, they are for the author to run by hand
_NEED_NOT_RUN = {"", "rem", "data", "common", "else", "end", "stop", "return"}


def find_warnings(analysis: Analysis, callers: Callers) -> Iterator[Finding]:
    listing = analysis.listing
    if not listing.statements:
        return
    yield from _falls_into_subroutines(analysis)
    for statement, _ in listing.trees("else"):
        if not statement.index and statement.line.statements[1:]:
            yield Finding.warning(
                "stray-else", statement, "this is never run: an ELSE has to be on its IF's line"
            )
    yield from _unread_text(analysis)
    lacks_lines = any(it.line not in listing.program.lines for it in analysis.flow.references)
    if listing.is_partial:
        return
    unset, unreached = (
        list(_never_set(analysis)),
        [] if lacks_lines else list(_unreachable(analysis)),
    )
    if (unset or unreached) and not callers.merge_it:
        yield from (finding for name, finding in unset if name not in callers.passed)
        yield from () if callers.enter_it_midway else unreached


def _unread_text(analysis: Analysis) -> Iterator[Finding]:
    """A remark is meant to be unread. Anything else may have lost its colon."""
    for statement in analysis.listing.faulty:
        if (fault := statement.parsed.fault) and has_unread_text(statement):
            message = "BASIC may skip the rest of this statement; is a colon missing?"
            if not any(it[1:3] == ("REM", fault.offset) for it in statement.span.lexemes):
                yield Finding.failure("unread-text", statement, message, fault.offset).as_warning()


def _never_set(analysis: Analysis) -> Iterator[tuple[str, Finding]]:
    listing, uses = analysis.listing, analysis.uses
    given = [name for name in uses if any(it.kind in (Role.SET, Role.COMMON) for it in uses[name])]
    # A faulty statement may be the one that was meant to set it.
    spoilt = {
        listing.full_name(it.value)
        for each in listing.faulty
        for it in each.span.lexemes
        if it.kind == "NAME"
    }
    for name in uses.keys() - given:
        stem = name.removeprefix("FN").removesuffix("()")
        reads = [use for use in uses[name] if use.kind is Role.READ and not use.is_dummy]
        if reads and stem not in spoilt and stem[0] not in listing.unsure:
            message = _why_unset(analysis, name, uses[name], given)
            yield (
                name,
                Finding.failure(
                    "never-set", reads[0].statement, message, reads[0].offset
                ).as_warning(),
            )


def _why_unset(analysis: Analysis, name: str, uses: list[Use], given: list[str]) -> str:
    short_name = analysis.listing.short_name
    short, is_array, is_function = short_name(name), name.endswith("()"), name.startswith("FN")
    kin = [
        it for it in given if (it.endswith("()"), it.startswith("FN")) == (is_array, is_function)
    ]
    bare = {it.rstrip("%!#$()"): short_name(it) for it in kin if ("$" in it) == ("$" in name)}
    stem = name.rstrip("%!#$()")
    guesses = [bare[it] for it in _closest(stem, tuple(bare), 0.75)]
    if short == "ABSOLUTE" and rule_of(uses[0].statement) == "call":
        return "ABSOLUTE is never set; CALL ABSOLUTE is QBasic's way to run machine code"
    if is_function:
        message = f"{short} is never defined"
    elif is_array and not any(use.kind is Role.DECLARED for use in uses):
        word, words = short.removesuffix("()"), [it for it in EXPRESSIONS if it.isupper()]
        known = [_FROM_ELSEWHERE[word]] if word in _FROM_ELSEWHERE else []
        guesses = known or guesses or (_closest(word, tuple(words), 0.8) if word[2:] else [])
        message = f"{word} is no function of GW-BASIC, so this is an array that is never set"
    else:
        message = f"{short} is read but never set"
    return message + (f"; did you mean {guesses[0]}?" if guesses else "")


@lru_cache(1024)
def _closest(word: str, words: tuple[str, ...], cutoff: float) -> list[str]:
    return get_close_matches(word, words, 1, cutoff)


def _unreachable(analysis: Analysis) -> Iterator[Finding]:
    statements = analysis.listing.statements
    reached = analysis.flow.reach(statements[:1], lambda here, edge: True)
    lines = analysis.listing.lines.values()
    for is_reached, run in groupby(lines, lambda line: not reached.isdisjoint(line.statements)):
        dead = [] if is_reached else [it for line in run for it in line.statements]
        rules = {rule_of(it) for it in dead}
        if rules - _NEED_NOT_RUN and not ("save" in rules and len(dead) < _SHORT):
            code = [next(filter(_is_code, order)) for order in (dead, dead[::-1])]
            first, last = map(number_of, code)
            lines_are = f"line {first} is" if first == last else f"lines {first} to {last} are"
            yield Finding.warning(
                "unreachable", code[0], f"{lines_are} unreachable: nothing leads there"
            )


def _is_code(statement: Statement) -> bool:
    return rule_of(statement) not in ("", "rem", "data")


def _falls_into_subroutines(analysis: Analysis) -> Iterator[Finding]:
    """The main program runs on into a subroutine, and so meets a RETURN with no GOSUB."""
    flow, first = analysis.flow, analysis.listing.statements[0]

    def is_sure(here: Statement, edge: Edge) -> bool:
        return edge.way in (Way.ONWARD, Way.JUMP) and _goes_on(analysis, here)

    main = flow.reach(
        [first], lambda here, edge: is_sure(here, edge) and edge.to not in flow.subroutines
    )
    for here in sorted(main, key=lambda it: (number_of(it), it.index)):
        for edge in flow.edges[here]:
            if edge.way is Way.ONWARD and edge.to in flow.subroutines and is_sure(here, edge):
                body = flow.reach([edge.to], is_sure)
                is_guarded = _loops_back(body, main) or _follows_choices(analysis, edge.to)
                if any(rule_of(it) == "return" for it in body) and not is_guarded:
                    message = (
                        f"the program falls into the subroutine at {flow.subroutines[edge.to]}"
                    )
                    yield Finding.warning(
                        "falls-into-subroutine",
                        edge.to,
                        f"{message} with no GOSUB; is an END or a GOTO missing above it?",
                    )


def _loops_back(body: set[Statement], main: set[Statement]) -> bool:
    """Code that serves both ways leaves by a GOTO when it was not called."""
    return not body.isdisjoint(main)


def _follows_choices(analysis: Analysis, entry: Statement) -> bool:
    """One of a row of IF lines is usually sure to be taken."""
    statements = analysis.listing.statements
    above = (it for it in reversed(statements[: statements.index(entry)]) if not it.index)
    return [rule_of(it) for it in islice(filter(_is_code, above), 2)] == ["if", "if"]


def _goes_on(analysis: Analysis, here: Statement) -> bool:
    """False after a call that never returns, and after WHILE 1...WEND."""
    flow, rule = analysis.flow, rule_of(here)
    if rule == "gosub":
        return any(flow.may_return(it.to) for it in flow.edges[here] if it.way is Way.CALL)
    if rule == "wend":
        opener = next((it for it, closer in flow.closers.items() if closer is here), None)
        tree = opener.parsed.tree if opener else None
        return tree is not None and any(node.rule != "number" for node in tree.children[0].walk())
    return True
