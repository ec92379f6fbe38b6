"""The likely cause and cure of each kind of error, where more can be told than its meaning."""

from collections.abc import Callable

from basic.base.errors import Error
from basic.dos import missing
from basic.instruments.inspection.excerpts import line_text
from basic.instruments.inspection.scene import Scene
from basic.language.syntax.nodes import Element, Let, Node, Variable
from basic.language.values import double
from basic.language.values.convert import convert
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING

_GRAPHICS = {"pset", "preset", "line", "circle", "paint", "draw", "get_image", "put_image"}
_NEEDS = {
    "SQR": "a number that is not negative",
    "LOG": "a number above 0",
    "ASC": "a string that is not empty",
    "CHR$": "a code from 0 to 255",
    "MID$": "a start from 1 to 255, and a length from 0 to 255",
    **dict.fromkeys(("LEFT$", "RIGHT$", "SPACE$", "STRING$"), "a length from 0 to 255"),
    "INSTR": "a start from 1 to 255",
    **{f"CV{it.name[0]}": f"a string of {it.size} bytes" for it in (INTEGER, SINGLE, DOUBLE)},
}


def find(scene: Scene) -> str | None:
    error = scene.error
    if error.hint and error.code in (Error.FILE_NOT_FOUND, Error.PATH_NOT_FOUND):
        return f"{error.hint}; {missing.cure(scene.machine.files.drives)}"
    if error.hint:
        return error.hint
    if scene.rule == "error" and not scene.culprit:
        return "the program raised this itself, with ERROR"
    if scene.culprit and scene.culprit.rule == "user_function":
        return _in_function(scene, scene.culprit)
    return _CAUSES[error.code](scene) if error.code in _CAUSES else None


def _subscript(scene: Scene) -> str | None:
    if not isinstance(element := scene.culprit, Element):
        return None
    machine, name = scene.machine, element.name
    array, base = machine.arrays.array(machine.full_name(name)), machine.arrays.base
    if len(array.extents) != len(element.subscripts):
        return f"{name} has {len(array.extents)} subscripts, and is given {len(element.subscripts)}"
    bounds = ",".join(str(extent + base - 1) for extent in array.extents)
    outside = f"{scene.name_of(element)} is outside {name}, which is dimensioned to {bounds}"
    if base and "0" in map(scene.text_of, element.subscripts):
        return f"{outside} and starts at 1, by OPTION BASE"
    if set(bounds.split(",")) == {"10"} and not _has_dim(scene, name):
        return f"{outside} for want of a DIM; add one before its first use"
    return f"{outside}; enlarge its DIM, or check the subscript"


def _has_dim(scene: Scene, name: str) -> bool:
    code = scene.machine.code
    first = code.start()
    dims = (it for it in (first, *code.following(first)) if it.span.keyword == "DIM")
    return any(lexeme.value == name for it in dims for lexeme in it.span.lexemes)


def _illegal_call(scene: Scene) -> str | None:
    culprit, machine = scene.culprit, scene.machine
    if isinstance(culprit, Element):
        return f"{scene.name_of(culprit)} has a negative subscript"
    if culprit and culprit.rule == "builtin":
        name = str(culprit.children[0])
        return f"{scene.name_of(culprit)}: {name} needs {_NEEDS.get(name, 'other arguments')}"
    if culprit and culprit.rule == "raise_to":
        return "a negative number cannot be raised to a fractional power"
    if scene.rule in ("open", "open_short") and scene.tree:
        size, limit = _number(scene, scene.tree.children[-1]), machine.settings.max_record
        if limit < size < 32768:
            return (
                f"a record of {size:g} is over the limit of {limit}; add /S:{size:g} to the command"
            )
    if scene.rule in _GRAPHICS and machine.screen.mode.is_text:
        return "this needs a graphics mode; put SCREEN 1, 2 or 9 before it"
    if (
        scene.rule == "screen"
        and scene.tree
        and _number(scene, scene.tree.children[0]) in (11, 12, 13)
    ):
        return "SCREEN 11, 12 and 13 are QBasic's; GW-BASIC has 0, 1, 2 and 7 to 10"
    if scene.rule in ("play", "draw"):
        return f"the string has a command that {scene.rule.upper()} lacks, or a number out of range"
    if scene.tree and any(node.rule == "using" for node in scene.tree.walk()):
        return "the template of USING needs a field, such as ### or &, of at most 24 digits"
    if scene.rule == "locate":
        rows = "1 to 24, or 25 after KEY OFF"
        return f"LOCATE takes a row ({rows}) and then a column (1 to {machine.console.width})"
    return None


def _mismatch(scene: Scene) -> str | None:
    tree = scene.tree
    if scene.culprit and scene.culprit.rule == "builtin":
        return f"{scene.name_of(scene.culprit)} has a string for a number, or a number for a string"
    if (
        scene.culprit
        or not isinstance(tree, Let)
        or not isinstance(tree.target, Variable | Element)
    ):
        return None
    name = tree.target.name
    if scene.machine.full_name(name).endswith("$"):
        return f"{name} holds a string, and is given a number; STR$ converts one"
    return f"{name} holds a number, and is given a string; VAL converts one, or use a name with $"


def _overflow(scene: Scene) -> str | None:
    tree = scene.tree
    if not isinstance(tree, Let) or not isinstance(tree.target, Variable | Element):
        return None
    name, value = tree.target.name, scene.text_of(tree.source)
    if value and scene.machine.full_name(name).endswith("%"):
        return f"{value} does not fit {name}, an integer from -32768 to 32767; use a name with !"
    return None


def _syntax(scene: Scene) -> str | None:
    if scene.statement.span.keyword == "DATA":
        return "READ wanted a number, and this item is not one; are the READs and DATA in step?"
    if scene.culprit and scene.culprit.rule == "compare":
        return "a comparison is written =, <>, <, >, <= or >="
    return None


def _no_line(scene: Scene) -> str | None:
    lines = scene.machine.program.lines
    lexemes = [
        word
        for it in scene.statement.line.statements[scene.statement.index :]
        for word in it.span.lexemes
    ]
    for kind, number, _, _ in lexemes:
        if kind == "LINE_NUMBER" and number not in lines and lines:
            nearest = min(lines, key=lambda line: abs(line - number))
            return f"there is no line {number}; the nearest is {nearest}"
    return None


def _memory(scene: Scene) -> str | None:
    if scene.rule == "dim":
        return f"the array does not fit the {scene.machine.heap.free} bytes that are free"
    return None


def _duplicate(scene: Scene) -> str | None:
    machine = scene.machine
    for node in scene.tree.children if scene.tree and scene.rule == "dim" else ():
        if isinstance(node, Element) and machine.arrays.array(machine.full_name(node.name)).extents:
            return (
                f"{node.name} exists already; DIM it once, before its first use, or ERASE it first"
            )
    return None


def _file_number(scene: Scene) -> str | None:
    if scene.rule in ("open", "open_short") and scene.tree:
        number = _number(scene, scene.tree.children[-2 if scene.rule == "open" else 1])
        if scene.machine.settings.max_files < number < 256:
            return f"file number {number:g} is over the limit; add /F:{number:g} to the command"
    return None


def _in_function(scene: Scene, call: Node) -> str:
    machine, name = scene.machine, call.children[0]
    if definition := machine.functions.get(machine.full_name(name)):
        text = line_text(machine, definition.line.number, definition.line.tokens)
        return f"it is in {scene.name_of(call)}, or in how that is called: {text}"
    return f"no DEF FN{name} has been run yet; it has to come before the first call"


def _number(scene: Scene, node: object) -> float:
    value = scene.value_of(node)
    if value is None or value.type is STRING:
        return 0
    return double.to_float(convert(value, DOUBLE))


_CAUSES: dict[int, Callable[[Scene], str | None]] = {
    Error.SUBSCRIPT_OUT_OF_RANGE: _subscript,
    Error.ILLEGAL_FUNCTION_CALL: _illegal_call,
    Error.TYPE_MISMATCH: _mismatch,
    Error.OVERFLOW: _overflow,
    Error.SYNTAX: _syntax,
    Error.UNDEFINED_LINE_NUMBER: _no_line,
    Error.OUT_OF_MEMORY: _memory,
    Error.DUPLICATE_DEFINITION: _duplicate,
    Error.BAD_FILE_NUMBER: _file_number,
}
