"""One thing that the checker has to say."""

from typing import NamedTuple, Self

from basic.instruments.inspection.excerpts import start_of
from basic.instruments.inspection.origins import origin
from basic.interpreter.runtime.code import Statement


class Finding(NamedTuple):
    line: int
    offset: int  # in the line's tokens
    message: str
    is_warning: bool = False

    @classmethod
    def error(cls, statement: Statement, message: str, offset: int | None = None) -> Self:
        return cls(statement.line.number or 0, offset or start_of(statement), message)

    @classmethod
    def failure(cls, statement: Statement, message: str, offset: int | None = None) -> Self:
        """An error in the statement itself. Where it came from says more, if that shows."""
        cause = origin(statement)
        return cls.error(statement, cause) if cause else cls.error(statement, message, offset)

    def as_warning(self) -> Self:
        return self._replace(is_warning=True)

    @classmethod
    def warning(cls, statement: Statement, message: str, offset: int | None = None) -> Self:
        return cls.error(statement, message, offset).as_warning()
