"""Functions that turn numbers into other types, into text, into their bytes, and back."""

from typing import Any

from basic.base.errors import BasicError, Error, SoftError
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.binding.registry import ADDRESS, ANY, expression, function
from basic.interpreter.runtime.binding.unsettled import unsettled
from basic.language.syntax.nodes import Node
from basic.language.values import convert
from basic.language.values.formatting import number_text
from basic.language.values.parsing import read_number
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING, Type, Typed


def _conversions(type_: Type, to_type: str, to_bytes: str, from_bytes: str) -> None:
    """Register the three functions that each numeric type has."""

    @expression(to_type, takes="any", returns=type_)
    def bind(binder: Binder, argument: Node) -> Expression:
        return binder.operand(argument, type_)

    @function(
        to_bytes, type_, returns=STRING, holds=(12,), takes=type_ if type_ is INTEGER else "any"
    )
    def pack(value: Any) -> bytes:
        return convert.to_bytes(type_, value)

    @function(from_bytes, STRING, returns=type_, holds=(12,))
    def unpack(data: bytes) -> Any:
        if len(data) < type_.size:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        return convert.from_bytes(type_, data)


_conversions(INTEGER, "CINT", "MKI$", "CVI")
_conversions(SINGLE, "CSNG", "MKS$", "CVS")
_conversions(DOUBLE, "CDBL", "MKD$", "CVD")


@function("STR$", ANY, returns=STRING, takes="any")
def as_text(number: Typed) -> bytes:
    """A number as PRINT shows it."""
    if number.type is STRING:
        raise BasicError(Error.TYPE_MISMATCH)
    return number_text(*number)


@function("HEX$", ADDRESS, returns=STRING)
def hexadecimal(word: int) -> bytes:
    """A 16-bit word in base 16."""
    return b"%X" % word


@function("OCT$", ADDRESS, returns=STRING)
def octal(word: int) -> bytes:
    """A 16-bit word in base 8."""
    return b"%o" % word


@expression("VAL", returns=SINGLE)
def value_of(binder: Binder, argument: Node) -> Expression:
    """The number that a string starts with: a double, unless it has an & or a !."""
    recover = binder.machine.recover

    def read(text: bytes) -> Typed:
        try:
            return read_number(text, as_double=True)[0] if text else Typed(INTEGER, 0)
        except SoftError as error:
            largest: Typed = recover(error)[0]
            return largest

    return unsettled(bind_call(read, [binder.operand(argument, STRING)], recover))
