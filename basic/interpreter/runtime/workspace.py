"""The bottom of BASIC's segment: those of the original's own variables that programs look for."""

from collections.abc import Callable
from string import ascii_uppercase

from basic.interpreter.console.soft_keys import SoftKeys
from basic.interpreter.console.text import Console
from basic.interpreter.memory.space import Space
from basic.language.values.types import Type

# Where the original keeps them.
COLUMNS, CURRENT_LINE, TEXT_COLOUR, MACROS = 41, 46, 78, 80
MACRO_LENGTH = 106  # in IBM's BASICA, for which programs poke it
_TOP, _PROGRAM_START, _VARIABLES, _ARRAYS, _ARRAYS_END = 44, 48, 0x358, 0x35A, 0x35C
_DEFAULT_TYPES = 1190  # the size of each letter's type
_PROTECTION, _PROTECTED = 1450, 0xFE
_MACRO_SIZE = 16
_SIGNATURE = bytes.fromhex("00001082")  # 2.25, by which programs tell GW-BASIC from a compiler


class Workspace:
    """An offset that stands for nothing gives None, and is plain memory."""

    def __init__(
        self, space: Space, console: Console, keys: SoftKeys, type_of: Callable[[str], Type]
    ) -> None:
        self.current_line = 0xFFFF  # kept up to date only by PEEK
        self._space, self._console, self._keys, self._type_of = space, console, keys, type_of

    def read(self, offset: int) -> int | None:
        space, console, macros = self._space, self._console, self._keys.macros
        if offset < len(_SIGNATURE):
            return _SIGNATURE[offset]
        words = {
            _TOP: space.top,
            CURRENT_LINE: self.current_line,
            _PROGRAM_START: space.start,
            _VARIABLES: space.variables_start,
            _ARRAYS: space.arrays_start,
            _ARRAYS_END: space.arrays_end,
        }
        if (word := words.get(offset & ~1)) is not None:
            return word >> 8 * (offset & 1) & 0xFF
        if offset == _PROTECTION:
            return _PROTECTED * space.program.protected
        if 0 <= offset - _DEFAULT_TYPES < len(ascii_uppercase):
            return self._type_of(ascii_uppercase[offset - _DEFAULT_TYPES]).size
        number, index = divmod(offset - MACROS, _MACRO_SIZE)
        if 0 <= number < len(macros):
            return macros[number].ljust(_MACRO_SIZE, b"\0")[index]
        return {COLUMNS: console.width, TEXT_COLOUR: console.screen.attribute}.get(offset)

    def write(self, offset: int, byte: int) -> None:
        if offset == MACRO_LENGTH:
            self._keys.discard_macro()
        elif offset == _PROTECTION:
            self._space.program.protected = bool(byte)
        elif offset == TEXT_COLOUR:
            self._console.screen.attribute = byte
