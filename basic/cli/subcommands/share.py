"""`pybasic share`."""

from argparse import Namespace
from pathlib import Path

from basic.base.errors import UsageError
from basic.base.paths import as_text
from basic.base.reporting import show
from basic.cli.options import Parser, add_playing_options, without_switches
from basic.cli.share import payloads
from basic.cli.share.contents import FILES_LIMIT
from basic.cli.share.page import PAGE_LIMIT, Payload, page
from basic.cli.share.runtime import runtime
from basic.cli.subcommands.arguments import file_parser
from basic.dos.mounting import is_drive
from basic.launch.choices import Choices, reading_of
from basic.launch.finding import find, find_all
from basic.launch.outputs import PAGE, guard, write_output


def main(arguments: list[str]) -> int:
    others, switches = without_switches(arguments)
    options = _parser().parse_intermixed_args(others)
    choices = Choices(reading_of(options), switches=switches)
    payload = _payload(options, choices)
    payload = payload._replace(options={**_given(options, switches), **payload.options})
    output = options.output or Path(f"{_stem(options, payload)}.html")
    guard([(output, PAGE)])
    common = runtime()
    html = page(payload, common)  # a gallery that is too large is refused before anything is run
    if payload.kind == "gallery":
        html = page(payloads.with_pictures(payload, choices), common)
    write_output(output, PAGE, html)
    files = (f"{len(data):9,}  {path}" for path, data in payload.files.items())
    show("\n".join([f"{as_text(str(output))} ({len(html) / 1e6:.1f} MB) holds:", *files]))
    return 0


def _parser() -> Parser:
    parser = file_parser(
        "share",
        "Make one web page that runs a program, with nothing to install. Only the program and the"
        f" files that it names go in: at most {FILES_LIMIT / 1e6:g} MB of them, in a page of at"
        f" most {PAGE_LIMIT / 1e6:g} MB. It needs Node.js.",
    )
    what = "a folder, zip or image makes a gallery; nothing makes a playground"
    parser.add_argument("program", nargs="?", type=Path, metavar="PROGRAM", help=what)
    parser.add_argument("name", nargs="?", metavar="NAME", help="in a folder, zip or image")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="or else PROGRAM.html")
    more = "add these files of the program's folder, such as '*.dat'"
    parser.add_argument(
        "--with", dest="extras", action="append", default=[], metavar="PATTERN", help=more
    )
    add_playing_options(parser)
    return parser


def _payload(options: Namespace, choices: Choices) -> Payload:
    place = options.program
    if place is None:
        if options.extras:
            raise UsageError("--with needs a program or a folder")
        return payloads.playground()
    if is_drive(place) and not options.name and (targets := find_all(place, options.codepage))[1:]:
        return payloads.gallery(place, targets, choices, options.extras)
    return payloads.game(find(place, options.name, options.codepage), choices, options.extras)


def _stem(options: Namespace, payload: Payload) -> str:
    if payload.kind == "game":
        return Path(payload.start or "").stem
    return payload.title if options.program else "playground"


def _given(options: Namespace, switches: tuple[str, ...]) -> dict[str, object]:
    chosen = {
        "machine": options.machine,
        "codepage": not options.codepage.is_open and options.codepage.number,
        "looseKeywords": options.loose_keywords,
        "asOriginal": options.as_original,
        "speed": options.speed,
        "monitor": options.monitor,
        "switches": switches,
    }
    return {name: it for name, it in chosen.items() if it and it not in ("auto", "colour")}
