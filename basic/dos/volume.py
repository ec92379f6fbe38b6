"""All that DOS knows of a drive."""

from collections.abc import Hashable
from pathlib import Path
from typing import IO, Literal, NamedTuple, Protocol

DosPath = tuple[str, ...]  # 8.3 names in capitals, from the root down: ("GAMES", "CHESS.BAS")
OpenMode = Literal["rb", "r+b", "wb", "w+b"]


class Stat(NamedTuple):
    size: int
    is_folder: bool
    read_only: bool
    modified: float  # seconds since 1970
    identity: Hashable  # equal for two paths to one file, even on different volumes


class Volume(Protocol):
    """A tree of files with DOS names. Every failure is a BasicError."""

    label: str

    def list(self, folder: DosPath) -> dict[str, Stat]:
        """What is in `folder`, by 8.3 name."""

    def short_name(self, folder: DosPath, name: str) -> str | None:
        """The 8.3 name of what is or was called `name`, which may be long and in any case."""

    def stat(self, path: DosPath) -> Stat | None:
        """None if there is no such file or folder."""

    def open(self, path: DosPath, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        """The stream's own failures are OSErrors."""

    def replace(self, path: DosPath, data: bytes) -> None:
        """Make or rewrite a file in one step: if that fails, the old contents are still there."""

    def remove(self, path: DosPath) -> None:
        """Delete a file, or an empty folder."""

    def rename(self, old: DosPath, new: DosPath) -> None:
        """Never onto something that exists."""

    def mkdir(self, path: DosPath) -> None: ...

    def set_modified(self, path: DosPath, modified: float) -> None: ...

    def prefer(self, file: Path) -> None:
        """Make the name of this file of the host's mean that file, and not its twin in case."""

    def free_bytes(self) -> int: ...

    def describe(self, path: DosPath) -> str:
        """Where the user would look for `path`, for messages."""
