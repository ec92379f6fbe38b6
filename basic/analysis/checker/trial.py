"""Binds each statement on a spare machine, and notes those that are bound to fail.

So the types that every statement and function wants are known only to the library.
"""

from collections.abc import Iterator
from contextlib import suppress

from basic.analysis.checker.finding import Finding
from basic.analysis.lines import KnownLine
from basic.analysis.listing import Listing, letters_of
from basic.analysis.whole import Analysis
from basic.base.errors import BasicError, Error
from basic.hosts.headless import HeadlessHost, unheard
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import (
    ANY,
    Evaluate,
    Expression,
    Failure,
    Judged,
    Kind,
)
from basic.interpreter.runtime.code import Line, Statement
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import Settings
from basic.language.syntax.nodes import Definition, Node
from basic.language.values.types import STRING, Type
from basic.pc.machines import Profile

_BAD_COUNTER = "Type mismatch: FOR counts only with an integer or a single"
_MISMATCH = "Type mismatch: a string and a number are mixed up here"


def try_statements(analysis: Analysis, profile: Profile) -> Iterator[Finding]:
    listing = analysis.listing
    interpreter = Interpreter(HeadlessHost(notes=unheard), Settings(profile=profile))
    try:
        interpreter.machine.space.check_program(listing.program.size)
    except BasicError:
        yield Finding.error(
            "too-large", listing.statements[0], "the program is too large for BASIC's memory"
        )
        return
    machine, is_trapped = interpreter.machine, listing.has("on_error")
    # The program is not loaded, so that no statement's trial depends on the room that is left.
    machine.code, machine.default_types = listing.code, listing.types
    doubtful = _doubtful_letters(listing)
    blamed: set[str] = set()  # one name with the wrong type is worth one warning
    ends: dict[Line, list[object]] = {}
    for opener, closer in analysis.flow.closers.items():
        ends.setdefault(opener.line, []).append((opener, closer))
    for line in listing.lines.values():
        given = (
            listing.suffixes,
            profile,
            ends.get(line),
            *map(listing.lines.__contains__, line.named),
        )
        for statement, code, offset in line.recall(_first_failures, given, machine):
            names = [it.value for it in statement.span.lexemes if it.kind == "NAME"]
            is_typed = not any(name[0] in doubtful and name[-1] not in "%!#$" for name in names)
            if code == Error.TYPE_MISMATCH and is_typed and not (names and blamed >= {*names}):
                blamed.update(names)
                is_counter = statement.span.keyword == "FOR" and offset is None
                message = _BAD_COUNTER if is_counter else _MISMATCH
                yield Finding.failure("type-mismatch", statement, message, offset).as_warning()
            elif code == Error.SYNTAX:
                yield Finding.failure(
                    "syntax", statement, "syntax error: these operands do not go together"
                )
            elif (
                code in (Error.OVERFLOW, Error.ILLEGAL_FUNCTION_CALL)
                and is_typed
                and not is_trapped
            ):
                yield Finding.failure(
                    "out-of-range",
                    statement,
                    f"{Error(code).message}: this is out of range",
                    offset,
                )


def _first_failures(
    line: KnownLine, machine: Machine
) -> Iterator[tuple[Statement, int, int | None]]:
    for statement, _ in line.trees:
        if not statement.parsed.fault:
            for code, offset in _Trial(machine, statement).failures()[:1]:
                yield statement, code, offset


def _doubtful_letters(listing: Listing) -> set[str]:
    """Those too that stand without a suffix above the DEFINT, DEFSTR or such that names them."""
    doubtful, seen = set(listing.unsure), set[str]()
    for line in listing.lines.values() if listing.has("def_type") else ():
        for letters, is_declared in line.recall(_letters):
            if is_declared:
                doubtful |= seen & letters
            else:
                seen |= letters
    return doubtful


def _letters(line: KnownLine) -> Iterator[tuple[set[str], bool]]:
    for statement, tree in line.trees:
        if tree.rule == "def_type":
            yield letters_of(tree), True
        else:
            names = (it.value for it in statement.span.lexemes if it.kind == "NAME")
            yield {name[0] for name in names if name[-1] not in "%!#$"}, False


class _Trial(Binder):
    def __init__(self, machine: Machine, statement: Statement) -> None:
        super().__init__(machine, statement)
        self._failures: list[tuple[int, int | None]] = []
        self._offset: int | None = None  # of the operand bound last

    def failures(self) -> list[tuple[int, int | None]]:
        """Each error's code, and where it is."""
        tree = self.statement.parsed.tree
        self.statement.next = self.machine.code.after(self.statement)
        with suppress(BasicError, RecursionError):  # which depend on the state of a real run
            if isinstance(tree, Definition):
                self.operand(tree.body, Type(self.machine.full_name(tree.children[0])[-1]))
            elif isinstance(step := self.step(), Failure) and step.line is None:
                self._failures.append((step.code, None))
            elif self.has_too_many:
                self._failures.append((Error.SYNTAX, None))
        return self._failures

    def watched(self, work: Evaluate) -> Evaluate:
        return work

    def expression(self, tree: Node) -> Expression:
        bound = super().expression(tree)
        self._offset = tree.offset
        if isinstance(bound.evaluate, Failure) and bound.evaluate.code == Error.TYPE_MISMATCH:
            self._failures.append((Error.TYPE_MISMATCH, self._offset))
        return bound

    def coerce(self, expression: Expression, kind: Kind) -> Expression:
        bound = super().coerce(expression, kind)
        if kind is ANY or isinstance(kind, Judged):
            return bound
        if (expression.type is STRING) != (kind is STRING):
            self._failures.append((Error.TYPE_MISMATCH, self._offset))
        elif expression.is_constant and not bound.is_constant:
            try:
                bound.evaluate()
            except BasicError as error:
                self._failures.append((error.code, self._offset))
        return bound
