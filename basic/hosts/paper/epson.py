"""An Epson FX with a wide carriage, which also obeys an IBM Proprinter's codes where it can."""

from basic.base.codepages import CP437, Codepage
from basic.hosts.paper.commands import CommandSplitter, PieceKind, bytes_per_column
from basic.hosts.paper.paper import FORM, INCH, LINE, Image, Memory, Paper, Style

_CARRIAGE = 136 * INCH // 10
_PICA, _ELITE, _FIFTEEN = INCH // 10, INCH // 12, INCH // 15
_CONDENSED = {_PICA: INCH * 7 // 120, _ELITE: INCH // 20, _FIFTEEN: _FIFTEEN}
_DOTS_PER_INCH = {
    **dict(enumerate((60, 120, 120, 240, 80, 72, 90, 144))),
    **{32: 60, 33: 120, 38: 90, 39: 180, 40: 360},
}
_BS, _TAB, _LF, _VT, _FF, _CR, _SO, _SI, _DC2, _DC4 = b"\b\t\n\v\f\r\x0e\x0f\x12\x14"
_CAN, _DEL = 24, 127
_COUNTRIES = (  # what ESC R puts in place of the first row
    "#$@[\\]^`{|}~",
    "#$à°ç§^`éùè¨",  # France
    "#$§ÄÖÜ^`äöüß",  # Germany
    "£$@[\\]^`{|}~",  # Britain
    "#$@ÆØÅ^`æøå~",  # Denmark
    "#¤ÉÄÖÅÜéäöåü",  # Sweden
    "#$@°\\é^ùàòèì",  # Italy
    "₧$@¡Ñ¿^`¨ñ}~",  # Spain
    "#$@[¥]^`{|}~",  # Japan
    "#¤ÉÆØÅÜéæøåü",  # Norway
    "#$ÉÆØÅÜéæøåü",  # Denmark II
    "#$á¡Ñ¿é`íñóú",  # Spain II
    "#$á¡Ñ¿éüíñóú",  # Latin America
)


class Epson:
    def __init__(self, paper: Paper, codepage: Codepage = CP437) -> None:
        self._paper, self._glyphs = paper, codepage.glyphs
        self._commands = CommandSplitter(self._glyphs)
        self._x = self._left = 0
        self._is_laserjet = False
        self._buffer: list[tuple[int, Memory | None]] = []  # marks that can still be taken back
        self._reset()

    def _reset(self) -> None:
        self._pitch = _PICA
        self._condensed = self._wide = self._wide_line = self._ibm_elite = False
        self._emphasised = self._double_strike = self._italic = False
        self._underline = self._overline = False
        self._script = 0
        self._spacing, self._spacing_is_unused = LINE, False
        self._set_margins(0, _CARRIAGE)
        self._reset_tabs()
        self._national: dict[int, int] = {}
        self._feeds_on_return = False
        self._paper.bottom_margin = 0
        if self._paper.page.length != FORM:
            self._paper.set_length(FORM)

    def _reset_tabs(self) -> None:
        self._tabs = list(range(8 * _PICA, _CARRIAGE, 8 * _PICA))
        self._vertical_tabs: list[int] = []

    def write(self, data: bytes) -> None:
        for kind, piece in self._commands.split(data):
            if kind is PieceKind.TEXT:
                self._print(piece)
            elif kind is PieceKind.CONTROL:
                self._control(piece[0])
            elif kind is PieceKind.LASERJET:  # so ESC E is a reset, and any before was one too
                self._is_laserjet, self._emphasised = True, False
            elif piece == b"E" and self._is_laserjet:
                if self._paper.page.lines:
                    self._control(_FF)
                self._reset()
            else:
                self._choose_type(chr(piece[0]), piece[1:])
                self._lay_out(chr(piece[0]), piece[1:])

    @property
    def _column(self) -> int:
        pitch = _ELITE if self._ibm_elite else self._pitch
        return _CONDENSED[pitch] if self._condensed else pitch

    @property
    def _style(self) -> Style:
        width = self._column * (2 if self._wide or self._wide_line else 1)
        bold = self._emphasised or self._double_strike
        return Style(width, bold, self._italic, self._underline, self._overline, self._script)

    def _print(self, text: bytes) -> None:
        style, line = self._style, None
        for code in text:
            if self._x + style.width > self._right and self._x > self._left:
                self._control(_LF)
                style, line = self._style, None
            if line is None and (code not in b" \xff" or style.underline or style.overline):
                line = self._paper.line()
            self._buffer.append((self._x, None if line is None else line.remember(self._x)))
            if line is not None:
                line.strike(self._x, self._national.get(code, code), style)
            self._x += style.width

    def _take_back(self, count: int) -> None:
        for _ in range(min(count, len(self._buffer))):
            self._x, memory = self._buffer.pop()
            if memory:
                self._paper.line().restore(self._x, memory)

    def _print_image(self, mode: int, columns: bytes, size: int = 1) -> None:
        """`size` is the bytes in a column."""
        if mode not in _DOTS_PER_INCH:
            return
        width, height = INCH // _DOTS_PER_INCH[mode], INCH // (180 if size == 3 else 72)
        columns = columns[: size * (max(self._right - self._x, 0) // width)]
        if any(columns):
            line = self._paper.line()
            self._buffer.append((self._x, line.remember(self._x)))
            line.images[Image(self._x, width, height, 8 * size, columns)] = None
        self._x += len(columns) // size * width

    def _control(self, code: int) -> None:
        paper = self._paper
        if code in (_CR, _LF, _VT, _FF):
            self._x, self._wide_line = self._left, False
            self._buffer.clear()
        if code in (_LF, _VT, _FF) or (code == _CR and self._feeds_on_return):
            self._spacing_is_unused = False
            stops = [y for y in self._vertical_tabs if y > paper.y] if code == _VT else []
            if code == _FF or (code == _VT and self._vertical_tabs and not stops):
                paper.eject()
            else:
                paper.feed(stops[0] - paper.y if stops else self._spacing)
        elif code == _CAN:
            self._take_back(len(self._buffer))
            self._x = self._left
        elif code == _DEL:
            self._take_back(1)
        elif code == _BS:
            self._move(self._x - self._style.width)
        elif code == _TAB:
            stops = [self._left + tab for tab in self._tabs]
            self._move(next((x for x in stops if x > self._x), self._x))
        elif code in (_SO, _DC4):
            self._wide_line = code == _SO
        elif code == _SI:
            self._condensed = True
        elif code == _DC2:
            self._condensed = self._ibm_elite = False

    def _move(self, x: int) -> None:
        if self._left <= x <= self._right:
            if x < self._x:  # going back prints what was waiting
                self._buffer.clear()
            self._x = x

    def _feed(self, distance: int) -> None:
        self._buffer.clear()
        self._paper.feed(distance)

    def _choose_type(self, letter: str, parameters: bytes) -> None:
        n = parameters[0] if parameters else 0
        on = bool(n & 1)  # CHR$(1) or "1"
        match letter:
            case "@":
                self._reset()
            case "\x0e" | "\x0f":
                self._control(ord(letter))
            case "E" | "F":
                self._emphasised = letter == "E"
            case "G" | "H":
                self._double_strike = letter == "G"
            case "5" if parameters:
                self._feeds_on_return = on
            case "R" if parameters:
                pairs = zip(_COUNTRIES[0], _COUNTRIES[n], strict=True)
                glyphs = self._glyphs
                self._national = {ord(a): glyphs.index(b) for a, b in pairs if b in glyphs}
            case "4" | "5":
                self._italic = letter == "4"
            case "-":
                self._underline = on
            case "_":
                self._overline = on
            case "W":
                self._wide, self._wide_line = on, False
            case "S":
                self._script = -1 if on else 1
            case "T":
                self._script = 0
            case "P" | "M" | "g":
                self._pitch = {"P": _PICA, "M": _ELITE, "g": _FIFTEEN}[letter]
                self._ibm_elite = False
            case ":" if not parameters:
                self._ibm_elite = True
            case "!":
                self._pitch, self._ibm_elite = _ELITE if on else _PICA, False
                self._condensed, self._emphasised = bool(n & 4), bool(n & 8)
                self._double_strike, self._wide = bool(n & 16), bool(n & 32)
                self._italic, self._underline = bool(n & 64), bool(n & 128)

    def _lay_out(self, letter: str, parameters: bytes) -> None:
        paper, n = self._paper, parameters[0] if parameters else 0
        match letter:
            case "0" | "1":
                self._spacing = INCH // 8 if letter == "0" else INCH * 7 // 72
            case "2":  # to IBM, this starts what ESC A has just set; to Epson it is 1/6 inch
                self._spacing = self._spacing if self._spacing_is_unused else LINE
            case "3" | "A" | "+":
                self._spacing = n * INCH // {"3": 216, "A": 72, "+": 360}[letter]
                self._spacing_is_unused = letter == "A"
            case "J" | "j":
                self._feed((n if letter == "J" else -n) * INCH // 216)
            case "]":
                self._feed(-self._spacing)
            case "f" if n & 1:
                for _ in range(parameters[1]):
                    self._control(_LF)
            case "f":
                self._print(b" " * parameters[1])
            case "R" if not parameters:
                self._reset_tabs()
            case "C":
                paper.set_length(n * self._spacing if n else parameters[1] * INCH)
            case "N" | "O" if n * self._spacing < paper.page.length:
                paper.bottom_margin = n * self._spacing
            case "l":
                self._set_margins(n * self._column, self._right)
            case "Q":
                self._set_margins(self._left, n * self._column)
            case "X":  # IBM's columns count from 1, and 0 changes nothing
                left = (n - 1) * self._column if n else self._left
                self._set_margins(left, parameters[1] * self._column or self._right)
            case "D":
                self._tabs = [stop * self._column for stop in parameters[:-1]]
            case "B":
                self._vertical_tabs = [stop * self._spacing for stop in parameters[:-1]]
            case "$":
                self._move(self._left + int.from_bytes(parameters, "little") * INCH // 60)
            case "\\" | "d":
                self._move(
                    self._x + int.from_bytes(parameters, "little", signed=True) * INCH // 120
                )
            case "K" | "L" | "Y" | "Z":
                self._print_image("KLYZ".index(letter), parameters[2:])
            case "*":
                self._print_image(n, parameters[3:], bytes_per_column(n))
            case "^":  # of each second byte, only the ninth pin's bit counts
                dots = bytes(byte & 128 if i % 2 else byte for i, byte in enumerate(parameters[3:]))
                self._print_image(n, dots, 2)

    def _set_margins(self, left: int, right: int) -> None:
        if left < right <= _CARRIAGE:
            self._x = left if self._x == self._left else max(self._x, left)
            self._left, self._right = left, right
