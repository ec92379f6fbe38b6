"""What a user can choose about a machine, and the options that say so."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.interpreter.runtime.settings import DEFAULT_QUOTA, Settings, switch_settings
from basic.language.listings.reading import AUTO, MACHINES, Reading
from basic.pc.machines import named


class Choices(NamedTuple):
    reading: Reading = Reading()
    mounts: Mapping[str, Path] = {}  # by drive letter
    switches: tuple[str, ...] = ()  # the original's own
    printer: Path | bytearray | None = None
    quota: int = DEFAULT_QUOTA

    def settings(self) -> Settings:
        """Before a program has had its say. Raises ValueError."""
        codepage, machine, loose_keywords, as_original = self.reading
        return Settings(
            self.mounts,
            codepage,
            named(machine),
            printer=self.printer,
            quota=self.quota,
            loose_keywords=loose_keywords,
            as_original=as_original,
            **switch_settings(self.switches),
        )


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument("--codepage", type=_codepage, default=Codepage(), metavar="N")
    parser.add_argument("--machine", choices=MACHINES, default=AUTO)
    parser.add_argument("--loose-keywords", action="store_true", help="accept FORI=1TO9")
    parser.add_argument("--as-original", action="store_true", help="read just as GW-BASIC does")


def reading_of(options: Namespace) -> Reading:
    return Reading(*(getattr(options, field) for field in Reading._fields))


def mount_option(text: str, home: Path = Path()) -> tuple[str, Path]:
    from basic.dos.mounting import is_drive

    if not (match := re.fullmatch(r"([A-Za-z]):?=(.+)", text)):
        raise ArgumentTypeError(f"{text!r} is not a drive and a folder, as in A=games")
    if not is_drive(place := home / os.path.expanduser(match[2])):
        raise ArgumentTypeError(f"there is no folder, zip or image {place}")
    return match[1].upper(), place


def _codepage(text: str) -> Codepage:
    try:
        return Codepage(int(text.lower().removeprefix("cp")))
    except ValueError as error:
        message = str(error) if text[-1:].isdigit() else f"{text!r} is not a number"
        raise ArgumentTypeError(message) from None
