"""The three kinds of page: a game, a gallery and the playground."""

import os
from collections.abc import Iterable
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import LoadError, UsageError
from basic.base.paths import as_text
from basic.base.reporting import say
from basic.cli.share.contents import Contents
from basic.cli.share.page import Payload
from basic.cli.share.pictures import pictures
from basic.cli.share.runtime import PACKAGE
from basic.launch import builder
from basic.launch.choices import Choices
from basic.launch.target import Target

# As in the repository. A wheel has them in basic/examples: see pyproject.toml.
_EXAMPLES = "examples/rainbow.bas", "examples/graphics/*.bas", "programs/*.bas"


def game(target: Target, choices: Choices, extras: Iterable[str]) -> Payload:
    if target.path.name.startswith("."):
        raise UsageError(f"{target.path} is hidden, and hidden files are never shared")
    settings = builder.from_target(choices, target, say).settings
    drive = settings.mounts["C"]
    if target.drive and drive == target.drive:
        path = target.path.relative_to(drive)
    else:
        path = Path(os.path.realpath(target.path.parent), target.path.name).relative_to(drive)
    contents = Contents(drive, choices.reading._replace(codepage=settings.codepage))
    start = contents.add_program(path, target.read(), settings.folder)
    _finish(contents, extras)
    entry = _entry(start, target, choices.reading.codepage)
    options = {"switches": switches} if (switches := target.switches + choices.switches) else {}
    return Payload(entry["title"], "game", start, contents.files, [entry], options)


def gallery(drive: Path, targets: list[Target], choices: Choices, extras: Iterable[str]) -> Payload:
    """It has no pictures yet."""
    contents, entries = Contents(drive, choices.reading), []
    for target in targets:
        try:
            data = target.read()
        except LoadError as error:
            say(f"{error}; it is left out")
            continue
        path = contents.add_program(target.path.relative_to(drive), data, target.folder)
        entries.append(_entry(path, target, choices.reading.codepage))
    _finish(contents, extras)
    # A folder's name may be its owner's, so it is used only if it was typed.
    title = as_text(drive.stem if drive.is_file() else drive.name.strip(".")) or "Programs"
    return Payload(title, "gallery", None, contents.files, entries)


def with_pictures(gallery: Payload, choices: Choices) -> Payload:
    say(f"running {len(gallery.programs)} programs for their pictures")
    taken = pictures(gallery.files, [it["path"] for it in gallery.programs], choices)
    pairs = zip(gallery.programs, taken, strict=True)
    return gallery._replace(programs=[{**it, "picture": url} if url else it for it, url in pairs])


def playground() -> Payload:
    home = PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parent
    paths = [path for pattern in _EXAMPLES for path in sorted(home.glob(pattern))]
    files = {path.name: path.read_bytes() for path in paths}
    entries = [_entry(path.name, Target(path), Codepage()) for path in paths]
    return Payload("pybasic", "playground", next(iter(files), None), files, entries)


def _finish(contents: Contents, extras: Iterable[str]) -> None:
    for pattern in extras:
        contents.add_matching(pattern)
    if places := contents.unknown_names:
        some = ", ".join(places[:3]) + ", ..." * bool(places[3:])
        say(f"a file's name is known only in a run ({some}); --with adds such files")


def _entry(path: str, target: Target, codepage: Codepage) -> dict[str, str]:
    return {"path": path, "title": target.title(codepage) or Path(path).stem}
