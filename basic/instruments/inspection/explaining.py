"""Explains the untrapped error that has just stopped a machine.

Nothing is noted while a program runs. Afterwards the statement's operands are looked at again, in
order, and the first that fails in the same way is the culprit.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from basic.base.errors import BasicError, Error
from basic.instruments.inspection import causes
from basic.instruments.inspection.excerpts import start_of, with_caret
from basic.instruments.inspection.origins import origin
from basic.instruments.inspection.scene import Scene
from basic.instruments.inspection.syntax_faults import diagnose
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Let

_MOST_VALUES, _LONGEST_VALUE = 6, 40
_OF_GRAMMAR = (Error.SYNTAX, Error.MISSING_OPERAND)


def explain(machine: Machine, error: BasicError) -> tuple[str, ...]:
    """Lines to show. For a command typed at Ok there are none, unless there is more to tell."""
    statement = _failed_statement(machine, error)
    if statement is None:
        return tuple(_while_loading(machine, error))
    offset, values, cause = error.offset or start_of(statement), "", None
    with suppress(RecursionError):
        scene = Scene(machine, statement, error)
        if scene.culprit:
            offset = scene.culprit.offset or offset
        fault = statement.parsed.fault if statement.span.lexemes else None
        if cause := origin(statement):
            offset = start_of(statement)
        elif fault and error.code in _OF_GRAMMAR and not error.hint:
            offset, cause = diagnose(statement, fault)
        else:
            values, cause = ", ".join(_values(scene)), causes.find(scene)
    if statement.line.number is None and (cause is None or cause.startswith("syntax error")):
        return ()
    cause = (cause or meaning(error.code)).removeprefix("syntax error: ")
    error.caret = offset
    is_chained = machine.chained_file and statement.line.number is not None
    file = f"in {machine.chained_file}:" if is_chained else ""
    return tuple(filter(None, [file, *with_caret(machine, statement, offset), values, cause]))


def _while_loading(machine: Machine, error: BasicError) -> Iterator[str]:
    """Such an error has no line, since the program that asked for the file is gone."""
    last, file = machine.last_statement, machine.files.last_read
    if last and file and last.span.keyword in ("CHAIN", "RUN", "LOAD", "MERGE"):
        yield from with_caret(machine, last, start_of(last))
        is_no_line = error.code == Error.ILLEGAL_FUNCTION_CALL and last.span.keyword == "CHAIN"
        yield f"{file}: " + ("it has no line of that number" if is_no_line else meaning(error.code))
    elif error.hint:
        yield error.hint


def meaning(code: int) -> str:
    return _meanings().get(code, "the program raised this itself, with ERROR")


@cache
def _meanings() -> dict[int, str]:
    rows = Path(__file__).with_name("meanings.txt").read_text("utf-8").splitlines()
    return {int(row.partition(" ")[0]): row.partition(" ")[2] for row in rows}


def _failed_statement(machine: Machine, error: BasicError) -> Statement | None:
    """The error may be blamed on another line than the one that was running, such as a DATA's."""
    for last in (machine.errors.culprit, machine.last_statement):
        is_on_line = last and last.line.number == error.line and last.span.lexemes
        if last and is_on_line and not (last.span.keyword == "READ" and _is_in_data(last, error)):
            return last
    first = None if error.line is None else machine.code.find(error.line)
    if first is None:
        return None
    statements = first.line.statements
    if error.code == Error.NEXT_WITHOUT_FOR:
        statements = [it for it in statements if it.span.keyword == "NEXT"] or statements
    return next((it for it in statements if it.span.end > error.offset), statements[-1])


def _is_in_data(read: Statement, error: BasicError) -> bool:
    return error.code == Error.SYNTAX and not read.parsed.fault


def _values(scene: Scene) -> Iterator[str]:
    tree, seen = scene.tree, set[str]()
    target = tree.target if isinstance(tree, Let) else None
    for node in scene.operands:
        if node.rule in ("variable", "element") and node is not target and len(seen) < _MOST_VALUES:
            name, text = scene.name_of(node), scene.text_of(node)
            if text and name not in seen:
                seen.add(name)
                yield f"{name} is {text[:_LONGEST_VALUE]}{'...' * (len(text) > _LONGEST_VALUE)}"
