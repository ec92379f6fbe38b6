"""GW-BASIC's error codes and messages, and the other ways a run is cut short."""

from enum import Enum, IntEnum
from typing import Any


class Error(IntEnum):
    """An error's number, as ERR gives it, and its message."""

    message: str

    def __new__(cls, code: int, message: str = "") -> "Error":
        member = int.__new__(cls, code)
        member._value_ = code
        member.message = message
        return member

    NEXT_WITHOUT_FOR = 1, "NEXT without FOR"
    SYNTAX = 2, "Syntax error"
    RETURN_WITHOUT_GOSUB = 3, "RETURN without GOSUB"
    OUT_OF_DATA = 4, "Out of DATA"
    ILLEGAL_FUNCTION_CALL = 5, "Illegal function call"
    OVERFLOW = 6, "Overflow"
    OUT_OF_MEMORY = 7, "Out of memory"
    UNDEFINED_LINE_NUMBER = 8, "Undefined line number"
    SUBSCRIPT_OUT_OF_RANGE = 9, "Subscript out of range"
    DUPLICATE_DEFINITION = 10, "Duplicate Definition"
    DIVISION_BY_ZERO = 11, "Division by zero"
    ILLEGAL_DIRECT = 12, "Illegal direct"
    TYPE_MISMATCH = 13, "Type mismatch"
    OUT_OF_STRING_SPACE = 14, "Out of string space"
    STRING_TOO_LONG = 15, "String too long"
    STRING_FORMULA_TOO_COMPLEX = 16, "String formula too complex"
    CANT_CONTINUE = 17, "Can't continue"
    UNDEFINED_USER_FUNCTION = 18, "Undefined user function"
    NO_RESUME = 19, "No RESUME"
    RESUME_WITHOUT_ERROR = 20, "RESUME without error"
    MISSING_OPERAND = 22, "Missing operand"
    LINE_BUFFER_OVERFLOW = 23, "Line buffer overflow"
    DEVICE_TIMEOUT = 24, "Device Timeout"
    DEVICE_FAULT = 25, "Device Fault"
    FOR_WITHOUT_NEXT = 26, "FOR Without NEXT"
    OUT_OF_PAPER = 27, "Out of Paper"
    WHILE_WITHOUT_WEND = 29, "WHILE without WEND"
    WEND_WITHOUT_WHILE = 30, "WEND without WHILE"
    FIELD_OVERFLOW = 50, "FIELD overflow"
    INTERNAL = 51, "Internal error"
    BAD_FILE_NUMBER = 52, "Bad file number"
    FILE_NOT_FOUND = 53, "File not found"
    BAD_FILE_MODE = 54, "Bad file mode"
    FILE_ALREADY_OPEN = 55, "File already open"
    DEVICE_IO = 57, "Device I/O Error"
    FILE_ALREADY_EXISTS = 58, "File already exists"
    DISK_FULL = 61, "Disk full"
    INPUT_PAST_END = 62, "Input past end"
    BAD_RECORD_NUMBER = 63, "Bad record number"
    BAD_FILE_NAME = 64, "Bad file name"
    DIRECT_STATEMENT_IN_FILE = 66, "Direct statement in file"
    TOO_MANY_FILES = 67, "Too many files"
    DEVICE_UNAVAILABLE = 68, "Device Unavailable"
    COMMUNICATION_BUFFER_OVERFLOW = 69, "Communication buffer overflow"
    PERMISSION_DENIED = 70, "Permission Denied"
    DISK_NOT_READY = 71, "Disk not Ready"
    DISK_MEDIA = 72, "Disk media error"
    ADVANCED_FEATURE = 73, "Advanced Feature"
    RENAME_ACROSS_DISKS = 74, "Rename across disks"
    PATH_FILE_ACCESS = 75, "Path/File Access Error"
    PATH_NOT_FOUND = 76, "Path not found"
    DEADLOCK = 77, "Deadlock"


_MESSAGES = {error.value: error.message for error in Error}


class BasicError(Exception):
    """An error that ON ERROR can trap.

    `line` is the program line it happened in, if any, and `offset` the place in its tokens.
    `hint` is pybasic's own advice. If the error ends a run, that goes into its `explanation`.
    """

    def __init__(
        self, code: int, line: int | None = None, *, offset: int = 0, hint: str | None = None
    ) -> None:
        super().__init__(code, line)
        self.code = int(code)
        self.line = line
        self.offset = offset
        self.hint = hint
        self.details: tuple[str, ...] = ()
        self.caret = offset  # where in the tokens its explanation points

    @property
    def explanation(self) -> str:
        """The error, its line with a caret, the values involved, and the likely cause and cure."""
        details = self.details or filter(None, [self.hint])
        return "\n".join([str(self), *(f"  {line}" for line in details)])

    @property
    def message(self) -> str:
        return _MESSAGES.get(self.code, "Unprintable error")

    def __str__(self) -> str:
        return self.message if self.line is None else f"{self.message} in {self.line}"


class SoftError(BasicError):
    """Overflow or division by zero: untrapped, it is printed and the sum goes on with `result`."""

    def __init__(self, code: int, result: Any) -> None:
        super().__init__(code)
        self.result = result


class Unsupported(Enum):
    """What the machine lacks. The value is the advice."""

    TANDY = "this is Tandy 1000 and PCjr BASIC, which --machine tandy runs"
    TERM = "pybasic does not support TERM, the PCjr's terminal program"

    def error(self, code: Error = Error.ILLEGAL_FUNCTION_CALL) -> BasicError:
        return BasicError(code, hint=self.value)


class Break(Exception):
    """STOP or Ctrl+Break: the program stops, and CONT can take it up again."""

    line: int | None = None


class Stop(Break):
    """The STOP statement, which CONT does not run again."""


class Finished(Exception):
    """Back to the prompt."""


class Exit(Enum):
    """Why a run is over. The value is the command's exit status."""

    ENDED = 0
    ERROR = 1
    WANTED_KEY = 3
    TIMEOUT = 4
    PAUSED = 5  # by a breakpoint or a step of a Session
    INTERRUPTED = 130
    OUTPUT_CLOSED = 141  # the command's reader has gone, as `head` does


class Halt(BaseException):
    """Leaves the interpreter altogether: SYSTEM, a closed window, no key left, a time limit."""

    def __init__(self, reason: Exit) -> None:
        super().__init__(reason)
        self.reason = reason


class Pause(BaseException):
    """Leaves the run loop before a statement, or as it waits, in such a way that it can go on."""


class UsageError(Exception):
    """The command line cannot be obeyed. The message is one line."""


class LoadError(Exception):
    """A file that cannot be taken for a program. The message names file, line and cause."""


def in_range(value: int, low: int, high: int) -> int:
    """`value`, or Illegal function call if it lies outside `low`..`high`."""
    if low <= value <= high:
        return value
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
