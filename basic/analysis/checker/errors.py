"""What is sure to stop a program that reaches it, as far as its text shows."""

from collections.abc import Iterator

from basic.analysis.checker.finding import Finding
from basic.analysis.lines import KnownLine
from basic.analysis.listing import Listing, rule_of
from basic.analysis.uses import Role
from basic.analysis.whole import Analysis
from basic.base.errors import Unsupported
from basic.instruments.inspection.origins import origin
from basic.instruments.inspection.syntax_faults import diagnose
from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Statement
from basic.language.program.tandy_needs import tandy_feature
from basic.language.syntax.nodes import Definition, Element, Node, Number
from basic.pc.machines import PC, Profile

_QBASIC_MODES = (11, 12, 13)


def find_errors(analysis: Analysis, profile: Profile) -> Iterator[Finding]:
    listing, program = analysis.listing, analysis.listing.program
    lines, is_trapped = listing.lines.values(), listing.has("on_error")
    may_go_round = is_trapped or any("PEEK" in line.keywords for line in lines)
    given = profile is PC, is_trapped, may_go_round
    for line in lines:
        yield from line.recall(_own_faults, given, *given)
    yield from _wrong_calls(analysis)
    if not (listing.is_partial or listing.has("erase", "clear", "run")):
        yield from _wrong_ranks(analysis)
    yield from _unclosed_loops(analysis)
    if not listing.is_partial:
        yield from _unopened_loops(analysis)
        for _, number, statement, offset in analysis.flow.references:
            if number not in program.lines:
                yield Finding.failure(
                    "no-such-line", statement, f"there is no line {number}", offset
                )


def has_unread_text(statement: Statement) -> bool:
    """Whether its only fault lies where BASIC need not look, as in GOSUB 40 REM X."""
    tree, fault = statement.parsed
    if not (tree and fault and fault.is_trailing):
        return False
    return facts_of(tree).skips_rest or (tree.rule == "return" and tree.children[0] is not None)


def _own_faults(
    line: KnownLine, is_pc: bool, is_trapped: bool, may_go_round: bool
) -> Iterator[Finding]:
    for statement in line.statements:
        lexemes = statement.span.lexemes
        if lexemes and is_pc and (feature := tandy_feature(lexemes)):
            finding = Finding.error("needs-tandy", statement, f"{feature} needs --machine tandy")
            yield finding._replace(is_warning=may_go_round)
        elif lexemes:
            yield from _faults_of(statement)
        if lexemes and not is_trapped:  # with a trap, it may be trying each mode
            yield from _foreign_settings(statement)


def _foreign_settings(statement: Statement) -> Iterator[Finding]:
    tree = statement.parsed.tree
    mode = tree.children[0] if tree and tree.rule == "screen" else None
    if isinstance(mode, Number) and mode.value.value in _QBASIC_MODES:
        yield Finding.error("other-basic", statement, f"SCREEN {mode.value.value} is QBasic's")
    if statement.span.keyword in ("WIDTH", "SOUND") and (cause := origin(statement)):
        yield Finding.failure("other-basic", statement, cause)


def _faults_of(statement: Statement) -> Iterator[Finding]:
    tree, fault = statement.parsed
    if [lexeme.value for lexeme in statement.span.lexemes] == ["TERM"]:
        start = statement.span.lexemes[0].start
        yield Finding.error("unsupported", statement, Unsupported.TERM.value, start)
    elif fault and tree and tree.rule == "def_fn":  # it is the call that fails
        offset, message = diagnose(statement, fault)
        yield Finding.failure("syntax", statement, message, offset).as_warning()
    elif fault and not has_unread_text(statement):
        offset, message = diagnose(statement, fault)
        yield Finding.failure("syntax", statement, message, offset)
    for node in tree.walk() if tree else ():
        if node.rule == "relation" and len(set(node.children)) < len(node.children):
            message = f"syntax error: {''.join(node.children)} is no comparison; write a sign once"
            yield Finding.error("doubled-sign", statement, message, node.offset)


def _unclosed_loops(analysis: Analysis) -> Iterator[Finding]:
    for opener, closer in analysis.flow.closers.items():
        keyword = opener.span.keyword
        if closer is None:
            yield Finding.error(
                "unclosed-loop",
                opener,
                f"{keyword} without {'NEXT' if keyword == 'FOR' else 'WEND'}",
            )
        elif keyword == "FOR" and opener.parsed.tree and closer.parsed.tree:
            own, named = opener.parsed.tree.children[0], closer.parsed.tree.children[0]
            if named and _surely_differ(analysis.listing, opener, own, named):
                message = f"NEXT {named} closes the FOR {own} of line {opener.line.number}"
                yield Finding.error(
                    "unopened-loop", closer, f"NEXT without FOR: {message}", named.start_pos
                )


def _surely_differ(listing: Listing, start: Statement, *names: str) -> bool:
    """I may be I! or I%, unless its type is settled before `start`."""
    if len({listing.full_name(name) for name in names}) == 1:
        return False
    stems = {name.rstrip("%!#$") for name in names}
    if len(stems) > 1 or stems.isdisjoint(names):
        return True
    later = listing.statements[listing.statements.index(start) :]
    return names[0][0] not in listing.unsure and "def_type" not in map(rule_of, later)


def _unopened_loops(analysis: Analysis) -> Iterator[Finding]:
    """A loop has only the one end that its start finds in the text."""
    closers, listing = analysis.flow.closers, analysis.listing
    is_in_doubt = any(
        it.span.keyword in ("FOR", "WHILE") and it not in closers for it in listing.faulty
    )
    if not is_in_doubt and len(closers) == len(list(listing.trees("for", "while"))):
        ends = set(closers.values())
        for statement, tree in listing.trees("next", "wend"):
            if statement not in ends:
                yield Finding.error(
                    "unopened-loop",
                    statement,
                    "NEXT without FOR" if tree.rule == "next" else "WEND without WHILE",
                )


def _wrong_calls(analysis: Analysis) -> Iterator[Finding]:
    for name, uses in analysis.uses.items():
        if not name.startswith("FN"):
            continue
        definitions = [use.node for use in uses if isinstance(use.node, Definition)]
        counts = {len(it.parameters.names) if it.parameters else 0 for it in definitions}
        faulty = [
            it for it in uses if isinstance(it.node, Definition) and it.statement.parsed.fault
        ]
        calls = [it for it in uses if it.kind is Role.READ]
        if faulty and calls and len(faulty) == len(definitions):
            message = (
                f"syntax error: the DEF FN in line {faulty[0].statement.line.number} is faulty"
            )
            yield Finding.error("bad-call", calls[0].statement, message, calls[0].offset)
            continue
        for use in uses if counts else ():
            call = use.node if use.kind is Role.READ and not use.statement.parsed.fault else None
            if isinstance(call, Node) and (given := len(call.children) - 1) not in counts:
                short = analysis.listing.short_name(name)
                message = f"syntax error: {short} takes {min(counts)} arguments, not {given}"
                yield Finding.error("bad-call", use.statement, message, use.offset)


def _wrong_ranks(analysis: Analysis) -> Iterator[Finding]:
    for name, uses in analysis.uses.items():
        if not name.endswith("()"):
            continue
        whole = [(use, use.node) for use in uses if not use.statement.parsed.fault]
        ranks = [(use, len(node.subscripts)) for use, node in whole if isinstance(node, Element)]
        declared = {rank for use, rank in ranks if use.kind is Role.DECLARED}
        for use, rank in ranks if declared and name[0] not in analysis.listing.unsure else ():
            if rank not in declared:
                message = (
                    f"Subscript out of range: its DIM has {min(declared)} subscripts, not {rank}"
                )
                yield Finding.error("subscripts", use.statement, message, use.offset)
