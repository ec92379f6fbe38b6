"""`pybasic lsp`."""

import logging
from argparse import SUPPRESS

from basic.cli.subcommands.arguments import file_parser
from basic.launch.choices import reading_of


def main(arguments: list[str]) -> int:
    parser = file_parser("lsp", "Be an editor's language server, on stdin and stdout.")
    parser.add_argument("--stdio", action="store_true", help=SUPPRESS)  # some editors add it
    options = parser.parse_args(arguments)
    from basic.editors.lsp.server import server  # not before: --help needs no pygls

    logging.disable()  # pygls would log a traceback for each refusal, which the editor shows anyway
    server.reading = reading_of(options)
    server.start_io()
    return 0
