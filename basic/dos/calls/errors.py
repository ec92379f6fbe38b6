"""DOS's error codes, which a failed function leaves in AX with the carry set."""

from enum import IntEnum

from basic.base.errors import BasicError, Error


class Code(IntEnum):
    INVALID_FUNCTION = 1
    FILE_NOT_FOUND = 2
    PATH_NOT_FOUND = 3
    TOO_MANY_OPEN_FILES = 4
    ACCESS_DENIED = 5
    INVALID_HANDLE = 6
    INVALID_ACCESS = 12
    INVALID_DRIVE = 15
    NOT_SAME_DEVICE = 17
    NO_MORE_FILES = 18
    FILE_EXISTS = 80


class DosError(Exception):
    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self.code = code


_CODES: dict[int, Code] = {
    Error.FILE_NOT_FOUND: Code.FILE_NOT_FOUND,
    Error.BAD_FILE_NAME: Code.FILE_NOT_FOUND,
    Error.BAD_FILE_NUMBER: Code.PATH_NOT_FOUND,
    Error.PATH_NOT_FOUND: Code.PATH_NOT_FOUND,
    Error.TOO_MANY_FILES: Code.TOO_MANY_OPEN_FILES,
    Error.RENAME_ACROSS_DISKS: Code.NOT_SAME_DEVICE,
}


def code_of(error: DosError | BasicError) -> Code:
    return error.code if isinstance(error, DosError) else _CODES.get(error.code, Code.ACCESS_DENIED)
