"""`pybasic xref`."""

from pathlib import Path

from basic.cli.subcommands.arguments import file_parser
from basic.opening.finding import find
from basic.program.loading import Loader
from basic.reporting import say, show
from basic.tools import xref
from basic.tools.analysis.whole import Analysis
from basic.tools.outputs import GRAPH, write_output


def main(arguments: list[str]) -> int:
    parser = file_parser("xref", "List where a program's variables, lines and files are used.")
    parser.add_argument("program", type=Path, metavar="PROGRAM")
    parser.add_argument("name", nargs="?", metavar="NAME", help="in a folder, zip or image")
    parser.add_argument("--graph", type=Path, metavar="FILE", help="write the calls for Graphviz")
    options = parser.parse_intermixed_args(arguments)
    codepage, target = options.codepage, find(options.program, options.name, options.codepage)
    loader = Loader(str(target.path), codepage, say, options.loose_keywords, options.machine)
    analysis, codepage = Analysis(target.load(loader)), loader.codepage
    if options.graph:
        write_output(options.graph, GRAPH, xref.call_graph(analysis, codepage).encode())
    show("\n".join(xref.cross_reference(analysis, codepage)))
    return 0
