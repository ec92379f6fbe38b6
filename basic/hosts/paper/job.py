"""Everything that one run prints to a PDF."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from basic.base.codepages import Codepage
from basic.dos.host_files import basic_errors
from basic.dos.quota import NEW_ENTRY, Quota
from basic.hosts.paper.document import PdfDocument
from basic.hosts.paper.epson import Epson
from basic.hosts.paper.paper import Paper
from basic.hosts.paper.pdf_file import PdfFile

_BITE = 256  # bytes between looks at the quota
_PAGES_PER_SAVE = 16
_SATURATED = 200_000  # marks on a page: it is black by then, and the rest go on the next


class Job:
    """The quota is charged before printing, never on saving: what was accepted reaches the file."""

    def __init__(
        self, path: Path, codepage: Codepage, notify: Callable[[str], None], quota: Quota
    ) -> None:
        self._path, self._codepage, self._notify, self._quota = path, codepage, notify, quota
        self._paper = Paper()
        self._printer = Epson(self._paper, codepage)
        self._document: PdfDocument | None = None
        self._credit = 0  # what the quota was charged, less what has been written
        self._unchecked = 0  # bytes since the page's marks were counted

    def write(self, data: bytes) -> None:
        paper = self._paper
        if not self._document:  # a file that cannot be written must not let pages pile up
            self.save()
        for start in range(0, len(data), _BITE):
            bite, pages = data[start : start + _BITE], len(paper.finished)
            self._quota.spend(len(bite) + max(-self._credit, 0))
            self._credit = max(self._credit, 0) + len(bite)
            self._printer.write(bite)
            self._turn_saturated_page(len(bite))
            self._credit -= (len(paper.finished) - pages) * NEW_ENTRY  # the least a page counts as
            # The first mark is saved at once, to show whether the file can be written.
            if len(paper.finished) >= _PAGES_PER_SAVE or not self._document:
                self.save()

    def _turn_saturated_page(self, size: int) -> None:
        self._unchecked += size
        if self._unchecked > _SATURATED // 10:
            self._unchecked = 0
            if sum(map(len, self._paper.page.lines.values())) > _SATURATED:
                self._paper.eject()

    def save(self) -> None:
        """Brings the file up to date, with the page that is still in the printer."""
        paper = self._paper
        if not paper.is_marked and not paper.finished:
            return
        with basic_errors(self._path):
            document, self._document = self._document, None  # after a failure, start afresh
            if not document or not document.file.is_as_we_left_it():
                document = PdfDocument(self._new_file(), self._codepage)
            for page in [*paper.finished, paper.page] if paper.page.lines else paper.finished:
                document.put(page)
            written = document.file.save()
        if written == document.file.size and document.file.path != self._path:
            self._notify(f"{self._path} exists, so the pages go to {document.file.path.name}")
        self._credit -= max(written - len(paper.finished) * NEW_ENTRY, 0)
        self._document, paper.finished, paper.is_marked = document, [], False

    def _new_file(self) -> PdfFile:
        """Under the first name that is free: FILE.pdf, FILE-2.pdf and so on."""
        path, numbers = self._path, count(2)
        while True:
            with suppress(FileExistsError):
                return PdfFile(path)
            path = self._path.with_stem(f"{self._path.stem}-{next(numbers)}")
