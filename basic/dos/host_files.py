"""The host's files, with its failures told as BASIC's errors."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from basic.base.errors import BasicError, Error

_ERRORS = {
    errno.ENOENT: Error.FILE_NOT_FOUND,
    errno.ENOTDIR: Error.PATH_NOT_FOUND,
    errno.EISDIR: Error.PATH_FILE_ACCESS,
    errno.EEXIST: Error.PATH_FILE_ACCESS,
    errno.ENOTEMPTY: Error.PATH_FILE_ACCESS,
    errno.EACCES: Error.PATH_FILE_ACCESS,
    errno.EPERM: Error.PATH_FILE_ACCESS,
    errno.ELOOP: Error.PATH_FILE_ACCESS,
    errno.EROFS: Error.PERMISSION_DENIED,
    errno.ENOSPC: Error.DISK_FULL,
    errno.EDQUOT: Error.DISK_FULL,
    errno.EFBIG: Error.DISK_FULL,
    errno.EMFILE: Error.TOO_MANY_FILES,
    errno.ENFILE: Error.TOO_MANY_FILES,
    errno.ENAMETOOLONG: Error.BAD_FILE_NAME,
    errno.EXDEV: Error.RENAME_ACROSS_DISKS,
    errno.EILSEQ: Error.BAD_FILE_NAME,
}
# Wine and Samba mark a dotted name as hidden, and the mark would outlast the renaming.
DRAFT = "~pybasic-" if os.name == "nt" else ".pybasic-"
# Windows' own codes, where its errno says too little.
_WINDOWS_ERRORS = {
    19: Error.PERMISSION_DENIED,  # the disk is write-protected
    21: Error.DISK_NOT_READY,
    32: Error.PERMISSION_DENIED,  # another program has the file open
    33: Error.PERMISSION_DENIED,  # or has locked part of it
    123: Error.BAD_FILE_NAME,
    206: Error.BAD_FILE_NAME,  # too long
    1921: Error.PATH_FILE_ACCESS,  # a loop of links
}


def basic_error(error: OSError, path: object) -> BasicError:
    """`path` is whatever names the file in the hint."""
    code = _ERRORS.get(error.errno or 0, Error.DEVICE_IO)
    code = _WINDOWS_ERRORS.get(getattr(error, "winerror", 0), code)
    return BasicError(code, hint=f"{path}: {error.strerror or error}")


@contextmanager
def basic_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise basic_error(error, path) from error
    except UnicodeError as error:
        hint = f"{path}: the host's locale cannot spell this name"
        raise BasicError(Error.BAD_FILE_NAME, hint=hint) from error


def open_file(path: Path, mode: str, buffering: int = -1) -> IO[bytes]:
    with basic_errors(path):
        _refuse_special(path)
        return path.open(mode, buffering)


def replace_file(path: Path, data: bytes) -> None:
    """Give `path` new contents in one step: if anything fails, the old ones are still there."""
    with basic_errors(path):
        path = Path(os.path.realpath(path))
        draft = path.parent / f"{DRAFT}{os.urandom(6).hex()}"
        permissions = None
        if os.path.lexists(path):
            open_file(path, "r+b").close()  # renaming would get round a read-only file
            permissions = path.stat().st_mode
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if permissions is not None:
                draft.chmod(permissions)
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def _refuse_special(path: Path) -> None:
    """Opening a pipe could wait for ever, and a device node is not part of the drive."""
    if path.exists() and not path.is_file():
        raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{path} is not an ordinary file")


def open_to_append(path: Path) -> IO[bytes]:
    """Opened afresh, a file behind /dev/stdout would have two writers overwriting each other."""
    descriptor = {"/dev/stdout": 1, "/dev/stderr": 2}.get(str(path))
    return path.open("ab") if descriptor is None else open(descriptor, "ab", closefd=False)
