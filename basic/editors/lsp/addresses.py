"""The PC's well-known addresses and ports, and which of them a statement names."""

from collections import defaultdict
from collections.abc import Iterator

from basic.analysis.flow import Way
from basic.analysis.listing import rule_of
from basic.analysis.uses import Role
from basic.analysis.whole import Analysis
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.nodes import Brackets, Let, Node, Number, Token, Variable
from basic.language.values.types import DOUBLE

Table = list[tuple[int, int, str]]  # the first address, how many, and what they are

MEMORY: Table = [
    (0x0, 0x400, "the interrupt vectors, four bytes each"),
    (0x400, 8, "the addresses of the serial ports"),
    (0x408, 6, "the addresses of the printer ports"),
    (0x410, 2, "the equipment flags; bits 4 and 5 are both set for a monochrome display"),
    (0x413, 2, "the size of memory, in KB"),
    (
        0x417,
        1,
        "the shift keys: 1 right Shift, 2 left Shift, 4 Ctrl, 8 Alt, 16 Scroll Lock,"
        " 32 Num Lock, 64 Caps Lock, 128 Insert",
    ),
    (0x418, 1, "the lock keys that are held down"),
    (0x41A, 2, "the head of the keyboard buffer; setting it to the tail empties the buffer"),
    (0x41C, 2, "the tail of the keyboard buffer"),
    (0x41E, 32, "the keyboard buffer: a character and a scan code for each key"),
    (0x449, 1, "the BIOS's video mode"),
    (0x44A, 2, "the number of columns on the screen"),
    (0x44C, 2, "the size of a video page"),
    (0x44E, 2, "where the visible page starts"),
    (0x450, 16, "the cursor's column and row on each page, from 0"),
    (0x460, 2, "the cursor's last and first scan lines"),
    (0x462, 1, "the visible page"),
    (0x463, 2, "the video controller's port"),
    (0x465, 1, "the last value sent to the video mode register"),
    (0x466, 1, "the last value sent to the colour register"),
    (0x46C, 4, "the clock's ticks since midnight, 18.2 to the second"),
    (0x471, 1, "the Ctrl-Break flag"),
    (0xA0000, 0x10000, "the EGA's graphics memory"),
    (0xB0000, 0x1000, "the monochrome screen: a character, then its attribute"),
    (0xB8000, 0x8000, "the colour screen: in text, a character, then its attribute"),
    (0xFFA6E, 0x400, "the shapes of characters 0 to 127, eight bytes each"),
    (0xFFFF5, 8, "the BIOS's date"),
    (0xFFFFE, 1, "the model of the machine: 255 PC, 254 XT, 253 PCjr, 252 AT"),
]
OWN_SEGMENT: Table = [
    (0x2E, 2, "the number of the line that is running"),
    (0x30, 2, "where the program's text starts"),
    (0x4E, 1, "in IBM's BASIC, the colour of text in graphics modes"),
    (0x6A, 1, "in IBM's BASIC, what is left of a function key's text; 0 discards it"),
    (0x358, 2, "where the variables start"),
]
PORTS: Table = [
    (0x20, 1, "the interrupt controller's commands"),
    (0x21, 1, "the interrupt controller's mask"),
    (0x40, 1, "timer 0, which drives the clock"),
    (0x42, 1, "timer 2, the speaker's pitch: 1193180 / hertz, low byte first"),
    (0x43, 1, "the timers' control"),
    (0x60, 1, "the last key's scan code, plus 128 once it is let go"),
    (0x61, 1, "the speaker: bit 0 starts its timer, and bit 1 connects it"),
    (0xC0, 1, "the sound chip of the Tandy 1000 and the PCjr"),
    (0x201, 1, "the joysticks; bits 4 to 7 are the buttons"),
    (0x2F8, 8, "serial port COM2"),
    (0x378, 3, "a printer port: data, status and control"),
    (0x3B4, 2, "the monochrome video controller: a register's number, then its value"),
    (0x3B8, 1, "the monochrome mode register"),
    (0x3BA, 1, "the monochrome status register"),
    (0x3BC, 3, "a printer port: data, status and control"),
    (0x3C0, 1, "the EGA's attribute controller"),
    (0x3C4, 2, "the EGA's sequencer; its register 2 chooses the planes that are written"),
    (0x3C7, 3, "the VGA's palette: the colour to read, the colour to write, and its values"),
    (0x3CE, 2, "the EGA's graphics controller; its register 4 chooses the plane that is read"),
    (0x3D4, 2, "the colour video controller: a register's number, then its value"),
    (0x3D8, 1, "the CGA's mode register; bit 5 makes text blink"),
    (0x3D9, 1, "the CGA's colour register: border or background, and palette"),
    (0x3DA, 1, "the CGA's status; bit 3 is set during the vertical retrace"),
    (0x3F8, 8, "serial port COM1"),
]
_OWN, _UNKNOWN = -1, -2  # as segments


def describe_address(analysis: Analysis, statement: Statement, offset: int) -> Iterator[str]:
    """For the PEEK, POKE, INP, OUT or WAIT whose keyword or address is at `offset`."""
    for keyword, operand in _accesses(statement):
        leaves = (it for node in operand.walk() for it in node.children if isinstance(it, Token))
        places = [it.start_pos for it in leaves if it.start_pos]
        before = [it for it in statement.span.lexemes if it.start < min(places, default=0)]
        places += [it.start for it in before if it.value == keyword][-1:]
        if offset not in places or (value := _constant(analysis, operand)) is None:
            continue
        if keyword not in ("PEEK", "POKE"):
            yield from (f"Port &H{value:X} is {it}." for it in _look_up(PORTS, value))
            continue
        segments = _segments(analysis, statement)
        for segment in sorted(segments - {_UNKNOWN}):
            if segment == _OWN:
                where, found = "BASIC's own segment", _look_up(OWN_SEGMENT, value)
            else:
                where, found = f"segment &H{segment:X}", _look_up(MEMORY, segment * 16 + value)
            doubt = "If it is in" if len(segments) > 1 else "In"
            yield from (f"{doubt} {where}, &H{value:X} is {it}." for it in found)


def _look_up(table: Table, address: int) -> list[str]:
    return [text for first, count, text in table if 0 <= address - first < count]


def _accesses(statement: Statement) -> Iterator[tuple[str, Node]]:
    for node in statement.parsed.tree.walk() if statement.parsed.tree else ():
        operand = next((it for it in node.children if isinstance(it, Node)), None)
        keyword = str(node.children[0]) if node.rule == "builtin" else node.rule.upper()
        if operand and keyword in ("PEEK", "POKE", "INP", "OUT", "WAIT"):
            yield keyword, operand


def _constant(analysis: Analysis, node: Node | None) -> int | None:
    """A number, or a variable that is only ever given one."""
    if isinstance(node, Variable):
        uses = analysis.uses.get(analysis.listing.full_name(node.name), [])
        trees = [use.statement.parsed.tree for use in uses if use.kind is Role.SET]
        node = trees[0].source if len(trees) == 1 and isinstance(trees[0], Let) else None
    while isinstance(node, Brackets):
        node = node.inner
    if isinstance(node, Number) and node.value.type is not DOUBLE:
        return round(float(node.value.value)) & 0xFFFF
    return None


def _segments(analysis: Analysis, statement: Statement) -> set[int]:
    """Those that may be in force: it follows every path back to a DEF SEG, or to the start."""
    flow, found = analysis.flow, set[int]()
    sources: dict[Statement, list[Statement]] = defaultdict(list)
    for source, edges in flow.edges.items():
        for edge in edges:
            sources[edge.to].append(source)
    seen, waiting = {statement}, [statement]
    while waiting:
        if (here := waiting.pop()) is analysis.listing.statements[0]:
            found.add(_OWN)
        for source in (it for each in sources[here] for it in _last_run(analysis, each, here)):
            if (tree := source.parsed.tree) and tree.rule == "def_seg":
                value = _constant(analysis, tree.children[0]) if tree.children[0] else _OWN
                found.add(_UNKNOWN if value is None else value)
            elif source not in seen:
                seen.add(source)
                waiting.append(source)
    return found


def _last_run(analysis: Analysis, source: Statement, here: Statement) -> list[Statement]:
    """`source`, or the RETURNs of what it calls, if that sets a segment."""
    called = [edge.to for edge in analysis.flow.edges[source] if edge.way is Way.CALL]
    if here not in called:
        body = analysis.flow.reach(called, lambda _, edge: edge.way is not Way.TRAP)
        if any(rule_of(it) == "def_seg" for it in body):
            own = analysis.flow.reach(called, lambda _, it: it.way not in (Way.TRAP, Way.CALL))
            return [it for it in own if rule_of(it) == "return"]
    return [source]
