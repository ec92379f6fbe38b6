"""NAME.switches: the options that a case runs with."""

import shlex
from argparse import ArgumentError, ArgumentParser

from basic.interpreter.runtime.settings import switch_words
from basic.launch.choices import Choices, add_reading_options, mount_option, reading_of
from basic.testing.cases import Case
from basic.testing.contents import read_text

_KNOWN = "--mount, --codepage, --loose-keywords, --as-original, --machine and "


def read_switches(case: Case) -> Choices:
    """Raises ValueError and OSError."""
    path = case.shared_part(".switches")
    words = shlex.shlex(read_text(path).replace("\\", "/"), posix=True)
    words.whitespace_split = True
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_reading_options(parser)
    parser.add_argument(
        "--mount", type=lambda text: mount_option(text, path.parent), action="append"
    )
    try:
        options, rest = parser.parse_known_args(list(words))
        return Choices(reading_of(options), dict(options.mount or ()), switch_words(rest, _KNOWN))
    except (ValueError, ArgumentError) as error:
        raise ValueError(f"{path}: {error}") from None
