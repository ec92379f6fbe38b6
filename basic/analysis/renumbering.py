"""Renumbers a file. In a listing only the numbers change: every other byte stays as it is."""

import re
from contextlib import suppress
from typing import NamedTuple

from basic.analysis.line_references import Numbers, hides_erl, references
from basic.base.errors import BasicError, LoadError, UsageError
from basic.base.text import repair
from basic.language.listings import decoding, other_basics
from basic.language.listings.loading import Loader, Notify, Unnumbered, is_saved_form
from basic.language.listings.reading import Reading
from basic.language.listings.text_file import TextFile
from basic.language.program import formats
from basic.language.program.store import Program
from basic.language.syntax import tokens
from basic.language.syntax.cruncher import crunch, word_token
from basic.language.syntax.scanner import scan

_LABEL = re.compile(r"[\s\ufeff]*(\d+)")

_CONSTANT = re.compile(
    r"&H[0-9A-F]+|&O?[0-7]+|([0-9]+)(?:\.[0-9]*)?(?:[DE][-+]?[0-9]+)?[%!#]?", re.I
)


class Plan(NamedTuple):
    start: int = 10
    step: int = 10
    only: range = range(1 << 32)  # the old lines that it changes

    def applied(self, old: list[int]) -> Numbers:
        new = iter(self.numbers(sum(it in self.only for it in old)))
        return Numbers((it, next(new) if it in self.only else it) for it in old)

    def numbers(self, count: int) -> range:
        numbers = range(self.start, self.start + count * self.step, self.step)
        if numbers and numbers[-1] > tokens.LAST_LINE_NUMBER:
            limit = f"and line numbers only go up to {tokens.LAST_LINE_NUMBER}"
            raise UsageError(
                f"the last line would be {numbers[-1]}, {limit}; choose a smaller step"
            )
        return numbers


class Renumberer:
    """Raises LoadError and UsageError."""

    def __init__(self, name: str, reading: Reading, notify: Notify) -> None:
        self._name, self._reading, self._notify = name, reading, notify
        self._codepage, self._loader = reading.codepage, Loader(reading, name)

    def renumber(self, data: bytes, plan: Plan) -> bytes:
        loader = self._loader
        try:
            program = loader.from_bytes(data)
        except Unnumbered as refusal:
            return self._number(data, plan, refusal)
        if is_saved_form(data):
            numbers = plan.applied(program.numbers())
            pack = formats.protected_file if program.protected else formats.tokenised_file
            return pack(self._renumbered(program, numbers))
        rows = {*loader.sources.values(), *(row for pair in loader.repeats for row in pair)}
        old = sorted({int(label[1]) for row in rows if (label := _LABEL.match(row.text))})
        numbers = plan.applied(old)
        file = TextFile(data, self._codepage)
        for row in rows:
            file.rows[row.number - 1] = self._with_numbers(file.take(row), numbers)
        self._verify(result := file.encoded(), self._renumbered(program, numbers))
        return result

    def _number(self, data: bytes, plan: Plan, refusal: LoadError) -> bytes:
        """A few lines may have numbers already, as the targets of jumps."""
        file = TextFile(data, self._codepage)
        rows = [row for row in decoding.rows(file.text) if row.text.strip(" \t\n\0\f\ufeff")]
        labels = [_LABEL.match(row.text) for row in rows]
        if 2 * sum(map(bool, labels)) >= len(rows) and not any(
            map(other_basics.telltale, file.text.splitlines())
        ):
            raise refusal
        new = plan.numbers(len(rows))
        numbers = Numbers((int(it[1]), n) for it, n in zip(labels, new, strict=True) if it)
        for row, label, number in zip(rows, labels, new, strict=True):
            text = self._labelled(None if label else number, numbers, file.take(row))
            file.rows[row.number - 1] = text
        if found := other_basics.whose(row.text for row in rows):
            self._notify(
                f"{self._name}: this is {found.basic} ({found.form}), and needs more than numbers"
            )
        for number, code in (
            Loader(self._reading, self._name).from_bytes(result := file.encoded()).items()
        ):
            if numbers:
                self._report_doubts(number, code)
        return result

    def _labelled(self, number: int | None, numbers: Numbers, text: str) -> str:
        if number is None:
            return self._with_numbers(text, numbers)
        return f"{number} " + self._with_numbers(f"0 {text}", numbers).partition(" ")[2]

    def _with_numbers(self, text: str, numbers: Numbers) -> str:
        """The cruncher, having read as far as a constant, tells which of the lexemes it is."""
        code = self._crunched(text)
        places = {lexeme: place for place, lexeme in enumerate(scan(code), 1)}
        found = {places[it.lexeme]: it for it in references(code)}
        targets = {str(it.line).lstrip("0") for it in found.values()}

        def replace(constant: re.Match[str]) -> str:
            digits = constant[1] or constant[0]
            end, rest = constant.start() + len(digits), constant[0][len(digits) :]
            if _LABEL.fullmatch(text, 0, end):
                return f"{numbers.get(int(digits), digits)}{rest}"
            if constant[0].isdigit() and digits.lstrip("0") not in targets:
                return constant[0]
            so_far = scan(self._crunched(text[:end]))
            reference = found.get(len(so_far))
            if not reference or so_far[-1].kind != reference.lexeme.kind:
                return constant[0]
            if (new := numbers.follow(reference)) in (None, reference.line):
                return constant[0]
            return f"{new}{rest}" if reference.lexeme.kind == "LINE_NUMBER" else str(new)

        return _CONSTANT.sub(replace, text)

    def _crunched(self, text: str) -> bytes:
        line = decoding.with_basic_signs(repair(text.rstrip("\r\n\u2028"))[0])
        with suppress(BasicError):
            return crunch(self._loader.mender.encoded(line), from_file=True)[1]
        return b""

    def _renumbered(self, program: Program, numbers: Numbers) -> Program:
        lines, taken = [], set(numbers.values())
        for number, code in program.items():
            self._report_doubts(number, code)
            changed = bytearray(code)
            for reference in references(code):
                (kind, _, start, end), target, relation = reference
                if relation and not target and numbers.get(0):
                    self._ask_to_mend(number, "an ERL of 0 may mean line 0, or no error")
                elif (new := numbers.follow(reference)) is None:
                    clash = ", and one of that number now exists" * (target in taken)
                    self._notify(
                        f"{self._name}: line {number} names {target}, which is missing{clash}"
                    )
                elif new != target:
                    token = word_token(tokens.LINE_NUMBER, new)
                    if kind == "NUMBER":
                        token = crunch(b"(%d" % new)[1][1:]
                    growth = len(changed) - len(code)
                    changed[start + growth : end + growth] = token
            lines.append((numbers.get(number, number), bytes(changed)))
        return Program(lines, program.protected)

    def _report_doubts(self, number: int, code: bytes) -> None:
        if tokens.TOKENS["MERGE"] in code and any(it.value == "MERGE" for it in scan(code)):
            self._ask_to_mend(
                number,
                "the lines that it merges, and the line that it starts at, keep their numbers",
            )
        if tokens.TOKENS["ERL"] in code and hides_erl(code):
            self._ask_to_mend(
                number, "ERL will give the new numbers, and is not simply compared with one here"
            )

    def _ask_to_mend(self, number: int, reason: str) -> None:
        self._notify(f"{self._name}: mend line {number} by hand: {reason}")

    def _verify(self, data: bytes, expected: Program) -> None:
        actual = Loader(self._reading, self._name).from_bytes(data)
        for number, code in expected.items():
            if actual.lines.get(number, b"").strip() != code.strip():
                cure = "convert the file first, to make it plain"
                raise UsageError(
                    f"{self._name}: the new line {number} would not read the same; {cure}"
                )
