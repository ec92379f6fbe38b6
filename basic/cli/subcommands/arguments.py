"""What the subcommands' command lines share."""

from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import UsageError
from basic.base.paths import expand
from basic.cli.options import Parser, codepage_option
from basic.pc.machines import AUTO, MACHINES


def expanded(patterns: list[Path]) -> list[Path]:
    paths = []
    for pattern in patterns:
        if not (matches := expand(pattern)):
            raise UsageError(f"{pattern}: no such file or folder")
        paths += matches
    return paths


def file_parser(name: str, description: str) -> Parser:
    parser = Parser(f"pybasic {name}", description=description)
    parser.add_argument("--codepage", type=codepage_option, default=Codepage(), metavar="N")
    parser.add_argument("--loose-keywords", action="store_true", help="accept FORI=1TO9")
    parser.add_argument("--machine", choices=MACHINES, default=AUTO)
    return parser
