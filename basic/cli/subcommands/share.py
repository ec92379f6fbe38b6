"""`pybasic share`."""

from pathlib import Path

from basic.cli.share.page import Payload, page
from basic.cli.share.runtime import PACKAGE, runtime
from basic.cli.subcommands.arguments import file_parser
from basic.launch.outputs import PAGE, write_output


def main(arguments: list[str]) -> int:
    parser = file_parser("share", "Make one web page that runs a program, with nothing to install.")
    parser.add_argument("program", nargs="?", type=Path, metavar="PROGRAM")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", required=True)
    options = parser.parse_intermixed_args(arguments)
    place = options.program or PACKAGE.parent / "programs"
    paths = sorted(place.iterdir()) if place.is_dir() else [place]
    files = {it.name: it.read_bytes() for it in paths if it.is_file()}
    programs = [{"path": it, "title": it} for it in files if it.lower().endswith(".bas")]
    payload = Payload(place.stem, "game", place.name, files, programs)
    if place.is_dir():
        payload = payload._replace(kind="gallery" if options.program else "playground", start=None)
    write_output(options.output, PAGE, page(payload, runtime()))
    return 0
