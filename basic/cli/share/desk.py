"""What the page's editor and list of files ask of Python. Lists go to the script as JSON."""

import io
import json
import re
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from basic.base.errors import LoadError
from basic.cli.share.given import reading_from
from basic.dos.archives import contents, volume
from basic.dos.mounting import names_archive
from basic.language.listings import decoding
from basic.language.listings.loading import SIZE_LIMIT, Loader, is_saved_form, read_file
from basic.language.listings.reading import Reading
from basic.language.listings.resaving import unicode_line
from basic.language.listings.text_file import TextFile
from basic.language.syntax.tokens import TOKENS
from basic.launch.recognising import GLIMPSE, is_program
from basic.launch.target import Target

_LINE_FEED = "◙"  # the PC's picture of one, which keeps a line on a single row of the editor


class EditedListing:
    """A program's file as text to edit. It is written only by `save`. Raises LoadError.

    `is_exact` unless it has tokens that its text would not give back.
    """

    def __init__(self, path: str, reading: Reading) -> None:
        self._path, self._reading, self.is_exact = Path(path), reading, True
        data = read_file(self._path)
        if is_saved_form(data) or len(data) > SIZE_LIMIT:
            self._file = TextFile(b"", reading.codepage)
            rows = self._listed(data)
        else:
            self._file = TextFile(data, reading.codepage)
            rows = list(decoding.rows(self._file.text))
        self._starts = [row.number for row in rows]
        self.text = "\n".join(row.text.replace("\n", _LINE_FEED) for row in rows)

    def _listed(self, data: bytes) -> list[decoding.Row]:
        loader = Loader(self._reading, self._path.name)
        program = loader.from_bytes(data)
        rows = [
            decoding.Row(number, unicode_line(program, number, loader.codepage))
            for number in program.numbers()
        ]
        text = "\n".join(row.text.replace("\n", _LINE_FEED) for row in rows)
        self.is_exact = False
        with suppress(LoadError):
            self.is_exact = Loader(self._reading).from_bytes(text.encode()).lines == program.lines
        return rows

    def save(self, text: str) -> None:
        """In the file's own encoding and line ends; in UTF-8 if that cannot hold it."""
        self.text = text
        if not self._file.is_unicode:
            try:
                self._write(text, "\n\r")
                return
            except UnicodeError:
                self._file = TextFile(b"", self._reading.codepage)
        self._write(text, _LINE_FEED)

    def _write(self, text: str, line_feed: str) -> None:
        rows = text.replace("\n", self._file.line_end).replace(_LINE_FEED, line_feed)
        self._file.rows = [rows]
        self._path.write_bytes(self._file.encoded())
        self._starts = [row.number for row in decoding.rows(rows)]

    def row_of(self, place: int) -> int:
        """The editor's row, from the file's; a tokenised file goes by line numbers."""
        return max(bisect_right(self._starts, place), 1)

    def findings(self) -> str:
        """Of the text as last saved."""
        from basic.analysis.document import Document

        is_modern = self._file.is_unicode or "“" in self._reading.codepage
        found = Document(self.text, self._reading, self._path, is_modern).findings
        return json.dumps(
            [
                {
                    "row": it.row + 1,
                    "column": it.start,
                    "is_warning": it.severity == "warning",
                    "message": it.message,
                }
                for it in found
            ]
        )


class Desk:
    """`options` is the page's, as JSON."""

    keywords = " ".join(TOKENS)

    def __init__(self, options: str) -> None:
        self._reading = reading_from(options)

    def open(self, path: str) -> EditedListing | str:
        """Or why it cannot be shown."""
        try:
            return EditedListing(path, self._reading)
        except LoadError as error:
            return str(error)

    def is_program(self, path: str) -> bool:
        with Path(path).open("rb") as file:
            return path.upper().endswith(".BAS") or is_program(file.read(GLIMPSE))

    def title(self, path: str) -> str:
        return Target(Path(path)).title(self._reading.codepage)

    def is_archive(self, name: str) -> bool:
        return names_archive(name)

    def unpack(self, path: str, folder: str) -> str:
        """Into a new folder. Gives what went wrong, if anything did."""
        archive, codepage = Path(path), self._reading.codepage
        try:
            root, _ = volume.unpack(archive, archive.read_bytes(), codepage, None)
        except contents.Refusal as refusal:
            return f"{archive.name}: {refusal}"
        faults = _write_out(root, Path(folder))
        more = f" (and {len(faults) - 1} more)" if faults[1:] else ""
        return f"{archive.name}: {faults[0]}{more}" if faults else ""

    def zipped(self, folder: str) -> bytes:
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in sorted(Path(folder).rglob("*")):
                archive.write(path, path.relative_to(folder))
        return packed.getvalue()


def _write_out(folder: contents.Item, place: Path) -> list[str]:
    """Gives the reasons for the files left out. A long name is kept where it can be."""
    place.mkdir()
    faults = []
    for short, item in folder.items.items():
        name = item.names[-1]
        if re.search(r"^\.|[/\0]", name) or not name or (place / name).exists():
            name = short
        if item.fault:
            faults.append(item.fault.reason)
        elif item.data is None:
            faults += _write_out(item, place / name)
        else:
            (place / name).write_bytes(item.data)
    return faults
