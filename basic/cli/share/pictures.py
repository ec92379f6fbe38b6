"""Takes a picture of each program of a gallery, by running it."""

import base64
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from basic.base.errors import LoadError
from basic.dos.memory_volume import MemoryVolume
from basic.dos.mounting import mount
from basic.hosts.headless import HeadlessHost, unheard
from basic.launch import builder
from basic.launch.choices import Choices
from basic.launch.target import Target
from basic.pc.video import png

_SECONDS = 2  # for a program that neither ends nor asks for a key
_CLOCK = datetime(1987, 6, 15, 12)


def pictures(files: Mapping[str, bytes], paths: Iterable[str], choices: Choices) -> Iterator[str]:
    """As data: URLs, or "". A program sees only `files`, and changes them only in memory."""
    with tempfile.TemporaryDirectory() as scratch:
        drive = Path(scratch, "drive").resolve()
        for path, data in files.items():
            (drive / path).parent.mkdir(parents=True, exist_ok=True)
            (drive / path).write_bytes(data)
        choices = choices._replace(mounts={"C": drive}, printer=bytearray(), quota=16_000_000)
        for path in paths:
            yield _picture(drive / path, drive, choices)


def _picture(path: Path, drive: Path, choices: Choices) -> str:
    try:
        program, settings = builder.from_target(choices, Target(path), unheard)
    except LoadError:
        return ""
    volume = MemoryVolume(mount({"C": drive}, settings.codepage)["C"])
    host = HeadlessHost(start=_CLOCK, timeout=_SECONDS, notes=unheard)
    interpreter = builder.switch_on(host, settings, lambda _: dict.fromkeys("AC", volume))
    interpreter.explain = lambda machine, error: None
    interpreter.run(program, stay=False)
    return "data:image/png;base64," + base64.b64encode(png.encode(*host.screen.picture())).decode()
