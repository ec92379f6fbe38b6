"""The host file that stands for the printer's paper."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from basic.base.codepages import CP437, Codepage
from basic.dos.host_files import basic_errors, open_to_append
from basic.dos.printer import Spool
from basic.dos.quota import Quota

if TYPE_CHECKING:
    from basic.hosts.paper.job import Job

DEFAULT_PAPER = Path("printer.txt")


class Printout(Spool):
    """Sends what is printed to `path`: as pages if it is a .pdf, or else as the bytes themselves.

    The user is told, once, if the path is DEFAULT_PAPER. A bytearray may stand for the file, and
    None is for a machine that nobody listens to.
    """

    def __init__(
        self,
        path: Path | bytearray | None,
        notify: Callable[[str], None],
        quota: Quota,
        codepage: Codepage = CP437,
    ) -> None:
        self._told = path is not DEFAULT_PAPER
        self._kept: bytearray | None = None
        if isinstance(path, bytearray):
            self._kept, path = path, None
        self._path = path
        with suppress(OSError):  # the current folder has gone, which printing will show
            self._path = self._path and self._path.absolute()
        self._notify, self._quota, self._codepage = notify, quota, codepage
        self._file: IO[bytes] | None = None
        self._job: Job | None = None

    def write(self, data: bytes) -> None:
        if not self._told:
            self._told = True
            self._notify(f"printer output goes to {self._path}; --printer FILE chooses another")
        if self._kept is not None:
            self._quota.spend(len(data))
            self._kept += data
        elif self._path and self._path.suffix.lower() == ".pdf":
            self._job = self._job or self._start_job(self._path)
            self._job.write(data)
        elif self._path:
            self._quota.spend(len(data))
            with basic_errors(self._path):
                self._file = self._file or open_to_append(self._path)
                self._file.write(data)
                if b"\n" in data:
                    self._file.flush()

    def _start_job(self, path: Path) -> "Job":
        from basic.hosts.paper.job import Job

        return Job(path, self._codepage, self._notify, self._quota)

    def close(self) -> None:
        if self._job:
            self._job.save()
        file, self._file = self._file, None
        if file and self._path:
            with basic_errors(self._path):
                file.close()
