"""changes.json: what a folder of changes says besides its files.

The folder's files/ has each file that was written, under its DOS path. This has the `format`, the
`deleted` paths with / between names, the `top` folder that is skipped, and each folder's `aliases`
for long names.
"""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from basic.dos.archives.contents import Naming, Refusal
from basic.dos.host_files import replace_file
from basic.dos.volume import DosPath

FORMAT = 2
NAME, FOLDER_SUFFIX = "changes.json", ".changes"


class Record(NamedTuple):
    deleted: frozenset[DosPath] = frozenset()
    naming: Naming | None = None  # format 1 has none

    def write(self, folder: Path) -> None:
        deleted = sorted("/".join(path) for path in self.deleted)
        fields = {"format": FORMAT, "deleted": deleted, **(self.naming or Naming())._asdict()}
        replace_file(folder / NAME, json.dumps(fields, indent=1).encode() + b"\n")


def read(folder: Path, newest: int = FORMAT) -> Record:
    """Raises Refusal."""
    path = folder / NAME
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > newest:
            raise Refusal(f"its changes in {folder} need a newer pybasic")
        deleted = frozenset(tuple(text.split("/")) for text in fields["deleted"])
        if fields["format"] == 1:
            return Record(deleted)
        aliases = {
            place: {name: str(alias) for name, alias in pairs.items()}
            for place, pairs in fields["aliases"].items()
        }
        return Record(deleted, Naming(str(fields["top"]), aliases))
    except (FileNotFoundError, NotADirectoryError):
        return Record()
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refusal(f"{path} cannot be read; mend it, or move its folder away") from None


def may_be_in(folder: Path) -> bool:
    """By its name alone: games.zip.changes, games.zip.changes-2 and so on."""
    return bool(re.fullmatch(rf"{re.escape(FOLDER_SUFFIX)}(-\d+)?", folder.suffix))


def is_in(folder: Path) -> bool:
    """Whether pybasic made this folder. One that it did not make is never touched."""
    path, files = folder / NAME, folder / "files"
    try:
        if not path.is_file() or files.is_symlink():  # a link would lead off the drive
            return False
        fields = json.loads(path.read_bytes())
        return bool(fields["format"] > FORMAT or "deleted" in fields)
    except (OSError, ValueError, RecursionError):  # ours, but damaged, if it looks the part
        return os.path.isdir(files)
    except (LookupError, TypeError):
        return False
