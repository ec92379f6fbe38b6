"""A cross-reference of a program, and its subroutines' call graph."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from textwrap import fill

from basic.analysis.flow import Edge, Way
from basic.analysis.links import Link
from basic.analysis.listing import Listing, number_of, rule_of
from basic.analysis.uses import Role, find_uses, named_files, names_used
from basic.analysis.whole import Analysis
from basic.base.codepages import Codepage
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.nodes import String

_STYLES, _ENTERS = {Way.CALL: "", Way.TRAP: " [style=dotted]"}, " [style=dashed]"
Table = dict[str, dict[str, list[int]]]  # a name's lines, by what they do with it


def cross_reference(
    analysis: Analysis, codepage: Codepage, links: Sequence[Link] = ()
) -> Iterator[str]:
    tables = {
        "Variables": _variables(analysis),
        "Lines": _lines(analysis),
        "Files and programs": _files(analysis, codepage),
    }
    for heading, table in tables.items():
        yield heading + ("" if table else ": none")
        width = min(max(map(len, table), default=0), 24)
        for name, groups in table.items():
            parts = [
                f"{label} {', '.join(map(str, dict.fromkeys(lines)))}"
                for label, lines in groups.items()
            ]
            start = f"  {name:{width}}  "
            yield fill(
                "; ".join(parts), 100, initial_indent=start, subsequent_indent=" " * (width + 6)
            )
    if links:
        yield "Leads to"
    for link in links:
        start = f"{number_of(link.statement)} {link.statement.span.keyword} {_destination(link)}"
        text = "; ".join([start, *_passing(analysis, link)])
        yield fill(text, 100, initial_indent="  ", subsequent_indent="      ")


def _destination(link: Link) -> str:
    if link.path is None:
        return f'"{link.name}" (missing)'
    line = "" if link.line is None else f" at {link.line}" + " (missing)" * link.lacks_line
    return link.path.name + line + " (cannot be loaded)" * (link.program is None)


def _passing(analysis: Analysis, link: Link) -> Iterator[str]:
    if link.statement.span.keyword != "CHAIN":
        return
    kinds = (Role.COMMON, Role.SET, Role.DECLARED) if link.passes_all else (Role.COMMON,)
    passed = names_used(analysis.uses, *kinds)
    groups = {"passes": passed}
    if link.program and not link.merges:
        theirs = find_uses(Listing(link.program))
        wanted = names_used(theirs, Role.READ) - names_used(theirs, Role.SET)
        groups["does not pass"] = (wanted & names_used(analysis.uses, Role.SET)) - passed
    for label, names in groups.items():
        if names:
            yield f"{label} {', '.join(map(analysis.listing.short_name, sorted(names)))}"


def chain_graph(programs: Mapping[Path, Sequence[Link]], drive: Path) -> str:
    """For Graphviz: which program leads to which. What is missing is dashed."""
    names = {path.resolve(): _quoted(path.relative_to(drive).as_posix()) for path in programs}
    lines = ["digraph suite {", "  rankdir=LR;", "  node [shape=box];"]
    for path, links in programs.items():
        lines.append(f"  {(name := names[path.resolve()])};")
        for link in links:
            other = (link.path and names.get(link.path.resolve())) or _quoted(link.name)
            lines.append(f"  {name} -> {other}{_ENTERS * (link.path is None)};")
    return "\n".join([*dict.fromkeys(lines), "}\n"])


def _variables(analysis: Analysis) -> Table:
    table: Table = {}
    for name, uses in sorted(analysis.uses.items()):
        groups = {
            kind.value: [number_of(it.statement) for it in uses if it.kind is kind] for kind in Role
        }
        table[analysis.listing.short_name(name)] = {k: v for k, v in groups.items() if v}
    return table


def _lines(analysis: Analysis) -> Table:
    table: Table = defaultdict(lambda: defaultdict(list))
    for way, line, statement, _ in sorted(analysis.flow.references, key=lambda it: it.line):
        name = f"{line}" if line in analysis.listing.program.lines else f"{line} (missing)"
        table[name][way.value].append(number_of(statement))
    return table


def _files(analysis: Analysis, codepage: Codepage) -> Table:
    table: Table = defaultdict(lambda: defaultdict(list))
    for statement, operand in named_files(analysis.listing):
        parts = [
            f'"{codepage.decode(node.text)}"' if isinstance(node, String) else str(node.children[0])
            for node in operand.walk()
            if node.rule in ("string", "variable", "element")
        ]
        shown = parts[0] if len(parts) == 1 else f"made from {', '.join(parts)}"
        table[shown][statement.span.keyword].append(number_of(statement))
    return dict(sorted(table.items()))


def call_graph(analysis: Analysis, codepage: Codepage) -> str:
    """For Graphviz. A dashed arrow enters without a GOSUB, and a dotted one sets a trap."""
    flow, statements = analysis.flow, analysis.listing.statements
    names = {entry: str(number_of(entry)) for entry in (*flow.subroutines, *flow.traps)}
    routines = [*(("main", first) for first in statements[:1])]
    routines += sorted(((name, entry) for entry, name in names.items()), key=lambda it: int(it[0]))
    lines = ["digraph program {", "  rankdir=LR;", "  node [shape=box];"]
    main = flow.reach(statements[:1], lambda _, edge: _stays(edge) and edge.to not in names)
    for name, entry in routines:
        remark = "" if name == "main" else title(analysis, entry, codepage)
        lines.append(f'  "{name}" [label={_quoted(f"{name} {remark}".strip())}];')
        own = flow.reach(
            [entry], lambda _, it: _stays(it) and not (it.to in names or it.to in main)
        )
        body = main if name == "main" else own
        edges = (edge for statement in body for edge in flow.edges[statement] if edge.to in names)
        arrows = {(names[edge.to], _STYLES.get(edge.way, _ENTERS)) for edge in edges} - {
            (name, _ENTERS)
        }
        lines += [f'  "{name}" -> "{to}"{style};' for to, style in sorted(arrows)]
    return "\n".join([*lines, "}\n"])


def _stays(edge: Edge) -> bool:
    return edge.way not in _STYLES


def title(analysis: Analysis, entry: Statement, codepage: Codepage) -> str:
    """The remark that a subroutine starts with, or the one on the line above it."""
    before = analysis.listing.program.numbers(0, number_of(entry) - 1)[-1:]
    above = [analysis.listing.code.at(number) for number in before]
    for statement in (*entry.line.statements, *above):
        if rule_of(statement) == "rem":
            words = codepage.decode(statement.span.lexemes[-1].value).strip(" *-='#_.\t")
            if any(map(str.isalpha, words)):
                return words[:40]
    return ""


def _quoted(text: str) -> str:
    plain = "".join(c if c.isprintable() else " " for c in text)
    return '"' + plain.replace("\\", "\\\\").replace('"', '\\"') + '"'
