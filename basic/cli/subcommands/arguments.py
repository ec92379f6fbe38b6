"""What the subcommands' command lines share."""

from pathlib import Path

from basic.base.errors import UsageError
from basic.base.paths import expand
from basic.cli.options import Parser
from basic.launch.choices import add_reading_options


def expanded(patterns: list[Path]) -> list[Path]:
    paths = []
    for pattern in patterns:
        if not (matches := expand(pattern)):
            raise UsageError(f"{pattern}: no such file or folder")
        paths += matches
    return paths


def file_parser(name: str, description: str) -> Parser:
    parser = Parser(f"pybasic {name}", description=description)
    add_reading_options(parser)
    return parser
