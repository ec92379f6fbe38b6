"""Which adapter BASIC believes it has. Programs switch by a POKE to the BIOS's equipment word."""

_AT_START = 0x26
_EIGHTY_COLUMNS, _MONOCHROME = 0x20, 0x30


class Adapters:
    def __init__(self) -> None:
        self.wants_monochrome = False  # so SCREEN 0 is mode 7
        self.has_ega = True
        self.ega_is_monochrome = False
        self.has_just_switched = False  # by the last SCREEN 0
        self._equipment = _AT_START

    def look(self, equipment: int, in_monochrome: bool) -> None:
        """SCREEN does this first. BASIC takes a changed word to name one of two adapters.

        A VGA found in mode 7 passes for a monochrome EGA, which "colour, 80 columns" also names.
        So only "colour, 40 columns" leads back from there.
        """
        if equipment == self._equipment:
            return
        self._equipment = equipment
        self.ega_is_monochrome |= in_monochrome
        self.has_ega = bool(equipment & _EIGHTY_COLUMNS) == self.ega_is_monochrome
        if self.has_ega:
            self.wants_monochrome = self.ega_is_monochrome = in_monochrome
        else:
            self.wants_monochrome = equipment & _MONOCHROME == _MONOCHROME
