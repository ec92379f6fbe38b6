"""PRINT, LPRINT, PRINT USING and WRITE."""

from collections.abc import Callable
from typing import Any

from basic.base.errors import in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Step
from basic.interpreter.runtime.binding.meanings import FACTS, Facts
from basic.interpreter.runtime.binding.registry import (
    ADDRESS,
    ANY,
    BYTE,
    Judged,
    function,
    statement,
)
from basic.interpreter.runtime.files.channel import Writer
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax import nodes
from basic.language.syntax.nodes import Node
from basic.language.values.formatting import number_text
from basic.language.values.integer import wrap
from basic.language.values.types import INTEGER, STRING

Action = Callable[[Writer], None]
_WRITER = Judged(BYTE, lambda machine, number: machine.files.writer(number))
_BRIEF_LIST = 6  # one item can clear or scroll the screen 255 times
FACTS["tab"] = FACTS["spc"] = Facts({"holds": (6,)})
FACTS["using"] = Facts({"holds": (-2, 4), "takes": "printed"})


@statement("print", holds=(6,), takes="printed", shows="text")
def print_(binder: Binder, channel: Node | None, *items: Any) -> Step:
    """Print values on the screen or to a file."""
    return _send(binder, channel, _bind_items(binder, *items))


@statement("lprint", holds=(6,), takes="printed")
def lprint(binder: Binder, *items: Any) -> Step:
    """PRINT on the printer."""
    return _send_to(binder.machine.files.printer, _bind_items(binder, *items))


@statement("write", holds=(4,), takes="printed")
def write(binder: Binder, channel: Node | None, *values: Node) -> Step:
    """Print with quotes and commas."""
    actions: list[Action] = []
    for value in values:
        if actions:
            actions.append(lambda out: out.write(b","))
        actions.append(_bind_written(binder, value))
    if not binder.has_junk:
        actions.append(lambda out: out.end_record())
    return _send(binder, channel, actions)


@function("LPOS", BYTE, returns=INTEGER, of_machine=True, dummy=True)
def printer_position(machine: Machine, printer: int) -> int:
    """The printer's column."""
    return machine.files.printer.position if in_range(printer, 0, 3) < 2 else 1


def _send(binder: Binder, channel: Node | None, actions: list[Action]) -> Step:
    files = binder.machine.files
    if channel is None:
        return _send_to(files.screen, actions)
    writer = binder.value(channel, _WRITER)

    def send() -> None:
        out = writer()
        for act in actions:
            act(out)

    return send


def _send_to(out: Writer, actions: list[Action]) -> Step:
    def send() -> None:
        for act in actions:
            act(out)

    return send


def _bind_items(binder: Binder, *children: Any) -> list[Action]:
    *items, using = children
    actions = [_bind_item(binder, item) for item in items if item != ";"]
    for index in reversed(range(_BRIEF_LIST, len(actions), _BRIEF_LIST)):
        actions.insert(index, lambda out: binder.machine.host.glance())
    if using is not None:
        return actions + _bind_using(binder, using)
    # TAB and SPC at the end keep the line open, as a comma or a semicolon does.
    if not items or not (items[-1] in (",", ";") or isinstance(items[-1], nodes.Move)):
        skips = binder.machine.screen.modes.driver.skips_after_full_row
        actions.append(_newline if skips else _end_line)
    return actions


def _bind_item(binder: Binder, item: Node | str) -> Action:
    if isinstance(item, str):  # a comma
        return lambda out: out.next_zone()
    if isinstance(item, nodes.Move):
        return _bind_move(binder, item)
    value = binder.expression(item)
    type_, evaluate = value.type, value.evaluate
    if type_ is STRING:
        return lambda out: out.put(evaluate())
    if typed := value.typed:
        return lambda out: out.put(number_text(*typed()) + b" ")
    return lambda out: out.put(number_text(type_, evaluate()) + b" ")


def _bind_move(binder: Binder, item: nodes.Move) -> Action:
    count = binder.value(item.count, ADDRESS)
    move = Writer.tab if item.rule == "tab" else Writer.space
    # From 32768 up, the count is taken to be negative.
    return lambda out: move(out, wrap(count()))


def _bind_using(binder: Binder, clause: nodes.Using) -> list[Action]:
    from basic.language.values.using import Template

    read_template = binder.value(clause.template, STRING)
    values = [binder.value(tree, ANY) for tree in clause.values]

    using: Template | None = None

    def print_using(out: Writer) -> None:
        nonlocal using
        template = read_template()
        if using is None or using.template != template:
            using = Template(template)
        using.print(values, out.write)

    return [print_using] if clause.keeps_line_open or binder.has_junk else [print_using, _end_line]


def _bind_written(binder: Binder, tree: Node) -> Action:
    value = binder.expression(tree)
    type_, evaluate = value.type, value.evaluate
    if type_ is STRING:
        return lambda out: out.write(b'"%b"' % evaluate())
    if typed := value.typed:
        return lambda out: out.write(number_text(*typed()).lstrip())
    return lambda out: out.write(number_text(type_, evaluate()).lstrip())


def _newline(out: Writer) -> None:
    out.newline()


def _end_line(out: Writer) -> None:
    out.end_line()
