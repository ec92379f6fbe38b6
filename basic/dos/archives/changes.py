"""Where the changes to an archive are kept: beside it, as games.zip.changes, if that can be."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from basic.dos.archives import format_1, record
from basic.dos.archives.contents import Naming, Refusal
from basic.dos.host_files import DRAFT, basic_errors
from basic.dos.volume import DosPath

_NO_PLACE = (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENAMETOOLONG)


class Changes:
    """`folder` holds the written `files` and the `record`. Nothing is made before `begin`.

    Raises Refusal and OSError. With `is_only`, no place but `store` is looked at.
    """

    def __init__(self, archive: Path, data: bytes, store: Path, is_only: bool) -> None:
        archive = Path(os.path.realpath(archive))
        self._key = f"{format_1.plain_stem(archive)}-{format_1.digest(os.fsencode(archive))}"
        self._spare = store / "changes" / self._key  # for a read-only place
        self._beside = self._spare if is_only else Path(f"{archive}{record.FOLDER_SUFFIX}")
        self._has_begun = False
        self.inherited = self.namesake = None
        self.folder = self._existing() or _free_name(self._beside)
        if not os.path.exists(self.folder):
            old = format_1.find(store / "archives", archive, data, self._key)
            if old and old.packed is not None:
                self.inherited, self.folder = old, old.folder
            elif old:
                self.namesake = old.folder
        self.record = record.read(self.folder, 1 if self.inherited else record.FORMAT)

    @property
    def files(self) -> Path:
        return self.folder / "files"

    def begin(self, naming: Naming) -> None:
        """Make `folder` one that can be written, with all that has been saved so far."""
        if self._has_begun and os.path.isdir(self.files):
            return
        with basic_errors(self._beside):
            self.folder = self._existing() or self.folder  # another run may have begun
            self._read_again()
            is_known = self.record.naming == naming
            self.record = self.record._replace(naming=naming)
            self.folder = self._writable()
            self.files.mkdir(exist_ok=True)
        if not is_known:
            self.record.write(self.folder)
        if self.inherited:
            self.inherited.note_heir(self._key)
        self.inherited, self._has_begun = None, True

    def delete(self, path: DosPath) -> None:
        self._read_again()
        changed = self.record._replace(deleted=self.record.deleted | {path})
        changed.write(self.folder)
        self.record = changed

    def _read_again(self) -> None:
        """For what other runs have deleted."""
        with suppress(Refusal):
            others = record.read(self.folder).deleted
            self.record = self.record._replace(deleted=self.record.deleted | others)

    def _existing(self) -> Path | None:
        """The spare place comes first: it has the later changes, if both have some."""
        return self._spare if record.is_in(self._spare) else _ours(self._beside)

    def _writable(self) -> Path:
        if beside := _ours(self._beside):
            if beside == self.folder and os.access(beside, os.W_OK):
                return beside
        else:
            try:
                made = self._copy_to(_free_name(self._beside))
            except OSError as error:
                if error.errno not in _NO_PLACE:
                    raise
            else:
                if self.folder == self._spare != made:  # the place is no longer read-only
                    shutil.rmtree(self._spare.rename(_draft_of(self._spare)), ignore_errors=True)
                return made
        if self.folder == self._spare:
            return self._spare
        self._spare.parent.mkdir(parents=True, exist_ok=True)
        return self._copy_to(self._spare)

    def _copy_to(self, folder: Path) -> Path:
        """In one step, so that a run that is cut off leaves no half of it to be taken for all."""
        draft = _draft_of(folder)
        draft.mkdir()
        try:
            if self.files.is_dir() and (self.inherited or record.is_in(self.folder)):
                _copy_tree(self.files, draft / "files")
            self.record.write(draft)
            draft.rename(folder)
        except OSError:
            if not record.is_in(folder):  # or else another run was quicker
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return folder


def _numbered(first: Path, number: int) -> Path:
    return first.with_name(f"{first.name}-{number}") if number > 1 else first


def _ours(first: Path) -> Path | None:
    """It may have a number, if the user had something of the same name, then or still."""
    last = max(9, _free_number(first))
    return next(filter(record.is_in, (_numbered(first, n) for n in range(1, last + 1))), None)


def _free_number(first: Path) -> int:
    return next(n for n in count(1) if not os.path.lexists(_numbered(first, n)))


def _free_name(first: Path) -> Path:
    return _numbered(first, _free_number(first))


def _draft_of(folder: Path) -> Path:
    return folder.with_name(DRAFT + os.urandom(6).hex())


def _copy_tree(source: Path, target: Path) -> None:
    """With the files' times, but not their permissions: the source may be read-only."""
    target.mkdir()
    for path in source.iterdir():
        if path.is_symlink():
            shutil.copyfile(path, target / path.name, follow_symlinks=False)
        elif path.is_dir():
            _copy_tree(path, target / path.name)
        else:
            shutil.copyfile(path, target / path.name)
            os.utime(target / path.name, (path.stat().st_mtime,) * 2)
