"""The `pybasic` command."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from io import TextIOWrapper

from basic.base.errors import Exit, LoadError, UsageError
from basic.base.reporting import OutputError, abandon_stdout, say
from basic.cli.faults import INTERNAL_FAULT, describe_fault, describe_refusal

SUBCOMMANDS = ("test", "explore", "check", "xref", "debug", "convert", "share", "lsp", "dap")
BAD_USAGE = 2


def main(argv: list[str] | None = None) -> int:
    """Run the command and give its exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    lasting = _lasting if argv is None else nullcontext
    if isinstance(sys.stderr, TextIOWrapper) and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # as stdout is
    with lasting():
        from basic.cli.options import parse_options
        from basic.hosts.base import HostError
    try:
        if arguments and arguments[0] in SUBCOMMANDS:
            _load_grammar()
            return int(import_module(f"basic.cli.subcommands.{arguments[0]}").main(arguments[1:]))
        options = parse_options(arguments)
        with lasting():
            from basic.cli.run import run  # not before: --help needs no interpreter

            _load_grammar()
        if options.watch:
            from basic.cli.watching import watch

            return watch(options)
        return run(options)
    except (UsageError, LoadError, HostError) as error:
        say(_mistyped_subcommand(arguments) or str(error))
        return BAD_USAGE
    except OutputError as error:
        abandon_stdout()
        if str(error):
            say(str(error))
        return Exit.ERROR.value
    except OSError as error:
        say(describe_refusal(error))
        return BAD_USAGE
    except KeyboardInterrupt:
        return Exit.INTERRUPTED.value
    except Exception as fault:
        say(describe_fault(fault))
        return INTERNAL_FAULT


def _load_grammar() -> None:
    from basic.launch.user_folders import load_grammar

    load_grammar()


def _mistyped_subcommand(arguments: list[str]) -> str | None:
    from difflib import get_close_matches

    word = arguments[0] if arguments else ""
    is_program = os.path.lexists(word) or any(
        map(os.path.lexists, (f"{word}.bas", f"{word.upper()}.BAS"))
    )
    if word in SUBCOMMANDS or not word.isalpha() or is_program:
        return None
    guesses = get_close_matches(word.lower(), SUBCOMMANDS, 1, 0.7)
    if guesses or word.lower() in ("run", "help", "renum", "renumber", "lint", "list"):
        advice = f"did you mean {guesses[0]}?" if guesses else f"they are {', '.join(SUBCOMMANDS)}"
        return f"{word} is neither a program here nor a subcommand; {advice}"
    return None


@contextmanager
def _lasting() -> Iterator[None]:
    """For what stays until the process ends. Start-up is quicker for seeking no garbage in it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
