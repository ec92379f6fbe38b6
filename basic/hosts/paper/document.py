"""One run's pages in a PDF file."""

from basic.base.codepages import Codepage
from basic.hosts.paper.drawing import draw
from basic.hosts.paper.paper import Page
from basic.hosts.paper.pdf_file import ROOT, PdfFile, references, stream
from basic.hosts.paper.typeface import Face, Font

_BRANCH = 128  # pages: a save then lists only the last branch's again


class PdfDocument:
    def __init__(self, file: PdfFile, codepage: Codepage) -> None:
        self.file, self._codepage = file, codepage
        self._fonts: dict[Face, Font] = {}
        self._leaves: list[int] = []  # the last branch's pages
        self._last: Page | None = None
        self._contents = 0  # of the last page

    def put(self, page: Page) -> None:
        """Adds a page. If it is the last one again, with more on it, it replaces itself."""
        file, drawing = self.file, draw(page)
        if page is not self._last:
            self._last = page
            self._add_leaf()
        fonts = b""
        for face, codes in drawing.glyphs.items():
            if face not in self._fonts:
                self._fonts[face] = Font(file, self._codepage, face)
            self._fonts[face].include(codes)
            fonts += b"/%s %d 0 R " % (face.name, self._fonts[face].number)
        file.put(self._contents, stream(drawing.operators))
        file.put(
            self._leaves[-1],
            b"<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %g %g] /Contents %d 0 R "
            b"/Resources << /Font << %s>> >> >>"
            % (file.branches[-1], *drawing.size, self._contents, fonts),
        )

    def _add_leaf(self) -> None:
        file = self.file
        if len(self._leaves) in (0, _BRANCH):
            file.branches.append(file.reserve())
            self._leaves = []
        self._leaves.append(file.reserve())
        self._contents = file.reserve()
        file.page_count += 1
        file.put(
            file.branches[-1],
            b"<< /Type /Pages /Parent %d 0 R /Count %d /Kids [%s] >>"
            % (ROOT, len(self._leaves), references(self._leaves)),
        )
