"""`pybasic debug`."""

from basic.base.errors import UsageError
from basic.base.reporting import show
from basic.cli.debugger.hosting import debug
from basic.cli.debugger.session import Conversation
from basic.cli.options import parse_options

HELP = """\
usage: pybasic debug PROGRAM [OPTIONS]

Runs a program under a debugger like pdb, with the options of any run (see
pybasic --help). Commands come from stdin, and `help` lists them. The program
has its window. With --headless it takes --keys, and asks when they run out."""


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & set(arguments):
        show(HELP)
        return 0
    options = parse_options(arguments)
    if not options.program:
        raise UsageError("debug needs a program (see pybasic debug --help)")
    return debug(
        options,
        lambda host, debugger, program: Conversation(host, debugger, options.timeout).run(program),
    )
