"""What each rule of the grammar means. The library fills these tables as it is imported."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from basic.base.errors import Error
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.code import Step


class Junk(Enum):
    """What a statement does about junk that follows it. The value is the error it gives first."""

    STUMBLES = "it acts, and then meets a Syntax error"
    UNSEEN = "it never looks that far"
    REFUSED = Error.SYNTAX
    ILLEGAL = Error.ILLEGAL_FUNCTION_CALL


class Meaning(NamedTuple):
    bind: Callable[..., Step]
    junk: Junk
    is_brief: bool


# Keys are rule names, and keywords such as "LEFT$".
STATEMENTS: dict[str, Meaning] = {}
EXPRESSIONS: dict[str, Callable[..., Expression]] = {}
