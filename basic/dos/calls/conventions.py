"""What a caller's registers stand for, and the codes that a failure leaves in AX."""

from enum import IntEnum
from string import ascii_uppercase

from basic.base.errors import BasicError, Error
from basic.dos.drives import Drives
from basic.pc.bus import Bus, linear

_LONGEST_PATH = 128


class ErrorCode(IntEnum):
    INVALID_FUNCTION = 1
    FILE_NOT_FOUND = 2
    PATH_NOT_FOUND = 3
    TOO_MANY_OPEN_FILES = 4
    ACCESS_DENIED = 5
    INVALID_HANDLE = 6
    INSUFFICIENT_MEMORY = 8
    INVALID_BLOCK = 9
    INVALID_ACCESS = 12
    INVALID_DRIVE = 15
    NOT_SAME_DEVICE = 17
    NO_MORE_FILES = 18
    FILE_EXISTS = 80


class DosError(Exception):
    def __init__(self, code: ErrorCode) -> None:
        super().__init__(code)
        self.code = code


_CODES: dict[int, ErrorCode] = {
    Error.FILE_NOT_FOUND: ErrorCode.FILE_NOT_FOUND,
    Error.BAD_FILE_NAME: ErrorCode.FILE_NOT_FOUND,
    Error.BAD_FILE_NUMBER: ErrorCode.PATH_NOT_FOUND,
    Error.PATH_NOT_FOUND: ErrorCode.PATH_NOT_FOUND,
    Error.TOO_MANY_FILES: ErrorCode.TOO_MANY_OPEN_FILES,
    Error.RENAME_ACROSS_DISKS: ErrorCode.NOT_SAME_DEVICE,
}


def code_of(error: DosError | BasicError) -> ErrorCode:
    return (
        error.code
        if isinstance(error, DosError)
        else _CODES.get(error.code, ErrorCode.ACCESS_DENIED)
    )


def path_at(bus: Bus, segment: int, offset: int) -> bytes:
    """It ends at a NUL. Blanks are dropped, since BASIC's callers often pad with them."""
    return bus.read_block(linear(segment, offset), _LONGEST_PATH).partition(b"\0")[0].strip(b" ")


def drive_letter(drives: Drives, number: int) -> str:
    """0 is the current drive, and 1 is A:."""
    letter = ascii_uppercase[number - 1 : number] if number else drives.current
    if letter not in drives.volumes:
        raise DosError(ErrorCode.INVALID_DRIVE)
    return letter


def drive_number(letter: str) -> int:
    """1 for A:."""
    return ord(letter) - ord("A") + 1
