"""Lines that outlast an edit, so that what was worked out about each need not be again."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from basic.base.errors import Error
from basic.interpreter.runtime.binding.expression import Failure
from basic.interpreter.runtime.code import Code, Line, Statement
from basic.language.program.store import Program
from basic.language.syntax.source import LINES_KEPT, sources

T = TypeVar("T")


def unrun(program: Program) -> Code:
    return Code(program, bind=lambda statement: Failure(Error.INTERNAL))


class KnownLine(Line):
    """It is shared by every listing that has it, so it holds nothing of any one of them."""

    def __init__(self, number: int, tokens: bytes) -> None:
        super().__init__(number, tokens)
        for source in sources(tokens):
            Statement(_NOWHERE, self, source)
        filled = [it for it in self.statements if it.span.lexemes]
        lexemes = [word for it in filled for word in it.span.lexemes]
        self.trees = [(it, it.parsed.tree) for it in filled if it.parsed.tree]
        self.faulty = [it for it in filled if it.parsed.fault]
        self.keywords = {it.value for it in lexemes if it.kind == "KEYWORD"}
        self.named = [it.value for it in lexemes if it.kind == "LINE_NUMBER"]
        self._results: dict[object, tuple[object, list[Any]]] = {}

    def recall(self, work: Callable[..., Iterable[T]], given: object = None, *more: Any) -> list[T]:
        """What `work(line, *more)` yields. `given` must hold all that it reads beyond this line."""
        result = self._results.get(work)
        if result is None or result[0] != given:
            result = self._results[work] = given, list(work(self, *more))
        return result[1]


_NOWHERE = unrun(Program())
known_line = lru_cache(LINES_KEPT)(KnownLine)
