"""ON ERROR: where errors go, and what ERR, ERL and RESUME know about the last one."""

from basic.base.errors import BasicError, Error
from basic.interpreter.runtime.code import Line, Statement
from basic.language.syntax.grammar import END
from basic.language.syntax.scanner import Lexeme

DIRECT_LINE = 65535  # as ERL calls it
_CONSTANTS = ("NUMBER", "LINE_NUMBER")


class ErrorTrap:
    def __init__(self) -> None:
        self.code = 0
        self.reset()

    def reset(self) -> None:
        self.line = 0
        self.handler: int | None = None
        self.failed: Statement | None = None  # while the handler runs
        self.culprit: Statement | None = None  # even when ON ERROR GOTO 0 raises its error again
        self.error: BasicError | None = None
        self.junk: Lexeme | None = None  # what was found after the failed statement was done
        self.last_constant: Statement | None = None  # followed only if that junk is a constant
        # RESUME takes ERL for the present line's number, until the next line is reached.
        self.misnumbered: Line | None = None

    @property
    def is_following(self) -> bool:
        """Whether `follow` has to be told of each statement that runs."""
        return bool(self.misnumbered or (self.failed and self.last_constant))

    def line_of(self, statement: Statement) -> int | None:
        return self.line if statement.line is self.misnumbered else statement.line.number

    def resume_at(self, target: Statement) -> None:
        self.failed = None
        if target.index and self.line not in (target.line.number, DIRECT_LINE):
            self.misnumbered = target.line

    def note(self, error: BasicError, statement: Statement) -> None:
        if error.line is None:
            self.culprit = statement
            error.line = self.line_of(statement)
        elif error.line == DIRECT_LINE:
            error.line = None
        self.junk = _junk_after(statement) if error.code == Error.SYNTAX else None
        self.last_constant = statement if self.junk and self.junk.kind in _CONSTANTS else None
        self.misnumbered = None
        self.error, self.code = error, error.code
        self.line = DIRECT_LINE if error.line is None else error.line

    def follow(self, statement: Statement, following: Statement) -> None:
        """Notes the last statement with a constant, of one that has run and those that it skipped.

        The original reads a constant from a side buffer that leads back to the text. If an error
        leaves it there, RESUME NEXT is led to whichever constant the handler read last.
        """
        if following.line is not self.misnumbered or not following.index:
            self.misnumbered = None
        read = [statement]
        if statement.span.keyword in ("IF", "ELSE") and following is not statement.next:
            end = following.index if following.line is statement.line else 0
            read = statement.line.statements[statement.index : end or None]
        for each in read:
            if any(lexeme.kind in _CONSTANTS for lexeme in each.span.lexemes):
                self.last_constant = each


def _junk_after(statement: Statement) -> Lexeme | None:
    """Only a statement that could go on with a comma looks at its own end, and those of loops."""
    fault = None if statement.is_end else statement.parsed.fault
    if not fault or not fault.is_trailing or statement.span.keyword in ("FOR", "NEXT", "WEND"):
        return None
    if ("COMMA" in fault.expected or END not in fault.expected) and statement.span.keyword != "ON":
        return None
    return next((each for each in statement.span.lexemes if each.start >= fault.offset), None)
