"""One thing that the checker has to say."""

from typing import NamedTuple, Self

from basic.instruments.inspection.excerpts import start_of
from basic.instruments.inspection.origins import origin
from basic.interpreter.runtime.code import Statement


class Finding(NamedTuple):
    line: int
    offset: int  # in the line's tokens
    message: str
    code: str  # docs/fixing.md lists them
    is_warning: bool = False

    @classmethod
    def error(
        cls, code: str, statement: Statement, message: str, offset: int | None = None
    ) -> Self:
        return cls(statement.line.number or 0, offset or start_of(statement), message, code)

    @classmethod
    def failure(
        cls, code: str, statement: Statement, message: str, offset: int | None = None
    ) -> Self:
        """An error in the statement itself. Where it came from says more, if that shows."""
        if cause := origin(statement):
            code = "letter-for-digit" if "the digit" in cause else "other-basic"
            return cls.error(code, statement, cause)
        return cls.error(code, statement, message, offset)

    def as_warning(self) -> Self:
        return self._replace(is_warning=True)

    @classmethod
    def warning(
        cls, code: str, statement: Statement, message: str, offset: int | None = None
    ) -> Self:
        return cls.error(code, statement, message, offset).as_warning()
