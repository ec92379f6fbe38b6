"""`pybasic xref`."""

from argparse import Namespace
from pathlib import Path

from basic.analysis import xref
from basic.analysis.links import Link, links_of
from basic.analysis.whole import Analysis
from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.base.reporting import say, show
from basic.cli.subcommands.arguments import file_parser
from basic.dos.mounting import is_drive
from basic.language.listings.loading import Loader
from basic.launch.choices import reading_of
from basic.launch.finding import find, find_all
from basic.launch.outputs import GRAPH, write_output
from basic.launch.target import Target


def main(arguments: list[str]) -> int:
    parser = file_parser("xref", "List where a program's variables, lines and files are used.")
    parser.add_argument("program", type=Path, metavar="PROGRAM", help="or a folder, zip or image")
    parser.add_argument("name", nargs="?", metavar="NAME", help="in a folder, zip or image")
    parser.add_argument("--graph", type=Path, metavar="FILE", help="write the calls for Graphviz")
    options = parser.parse_intermixed_args(arguments)
    if options.name or not is_drive(options.program):
        targets = [find(options.program, options.name, options.codepage)]
    else:
        targets = find_all(options.program, options.codepage)
    if targets[1:]:
        return _list_all(targets, options)
    analysis, codepage, links = _study(targets[0], options)
    if options.graph:
        write_output(options.graph, GRAPH, xref.call_graph(analysis, codepage).encode())
    show("\n".join(xref.cross_reference(analysis, codepage, links)))
    return 0


def _list_all(targets: list[Target], options: Namespace) -> int:
    suite: dict[Path, list[Link]] = {}
    for target in targets:
        try:
            analysis, codepage, links = _study(target, options)
        except LoadError as error:
            say(str(error))
            continue
        suite[target.path] = links if options.graph else []
        show("\n".join([f"{target.path}:", *xref.cross_reference(analysis, codepage, links), ""]))
    if options.graph:
        write_output(options.graph, GRAPH, xref.chain_graph(suite, options.program).encode())
    return int(len(suite) < len(targets))


def _study(target: Target, options: Namespace) -> tuple[Analysis, Codepage, list[Link]]:
    loader = Loader(reading_of(options), str(target.path), say)
    analysis = Analysis(loader.from_bytes(target.read()))
    return analysis, loader.codepage, list(links_of(target, analysis.listing, options.codepage))
