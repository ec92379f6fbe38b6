"""The 8.3 names of one folder's files, which hold for the whole run."""

from collections import Counter
from collections.abc import Callable, Collection
from unicodedata import normalize

from basic.base.codepages import Codepage
from basic.dos import names


def caseless(name: str) -> str:
    return _composed(name).casefold()


def _in_capitals(name: str) -> str:
    return names.fold(_composed(name))


def _composed(name: str) -> str:
    """A Mac stores É as E and an accent."""
    return normalize("NFC", name)


class Aliases:
    """Pairs full names with 8.3 names. One that does not fit gets an alias: LONGNA~1.TXT.

    A pair outlives its file. Otherwise KILL "REPORT~1" would move REPORT~2 up a place, and
    KILL "REPORT~2" would then delete the third report.
    """

    def __init__(self, codepage: Codepage) -> None:
        self._codepage = codepage
        self._short: dict[str, str] = {}  # by full name
        self._full: dict[str, str] = {}  # by 8.3 name
        self._any_case: dict[str, str] = {}  # 8.3 names, by full name in lower case
        self._preferred: dict[str, str] = {}  # full names, by themselves in lower case
        self._numbers: Counter[tuple[str, str]] = Counter()

    def meet(self, present: Collection[str], glance: Callable[[], None]) -> None:
        """Name those of the folder's files that are new. Those that fit choose first."""
        misfits = []
        for full in sorted(name for name in present if name not in self._short):
            glance()
            if self._fits(full) and self._is_free(_in_capitals(full), present):
                self._short.pop(self._full.get(_in_capitals(full), ""), None)
                self.pair(_in_capitals(full), full)
            else:
                misfits.append(full)
        for full in misfits:
            glance()
            self.pair(self._new_alias(full), full)

    def prefer(self, full: str) -> None:
        """Let `full` win over the names that differ from it only in case."""
        self._preferred[caseless(full)] = full
        if self._fits(full):
            self._short.pop(self._full.get(_in_capitals(full), ""), None)
            self.pair(_in_capitals(full), full)

    def add_synonym(self, other: str, full: str) -> None:
        self._any_case.setdefault(caseless(other), self._short[full])

    def short(self, full: str) -> str:
        return self._short[full]

    def find(self, name: str) -> str | None:
        """The 8.3 name that a program means by `name`, if a file has ever had it."""
        lower, (stem, dot, extension) = caseless(name), name.rpartition(".")
        if lower not in self._preferred and name != names.fold(name):
            # Small letters, typed as the host has them, pick one of several twins.
            for exact in (name, stem + dot + extension.lower()):
                if exact in self._short:
                    return self._short[exact]
        if _in_capitals(name) in self._full:
            return _in_capitals(name)
        found = self._short.get(self._preferred.get(lower, name)) or self._any_case.get(lower)
        if found is None and (cut := names.dos_name(name)) and cut in self._full:
            found = self._any_case[lower] = cut  # even if a file of the whole name turns up
        return found

    def full(self, short: str) -> str | None:
        return self._full.get(short)

    def for_new_file(self, short: str) -> str:
        """The full name to make `short` under: itself, unless its last file's name matters."""
        last = self._full.get(short, short)
        is_plain = _in_capitals(last) == short and caseless(last) not in self._preferred
        if not is_plain or self._short.get(short, short) != short:
            return last
        self._short.pop(last, None)
        self.pair(short, short)
        return short

    def pair(self, short: str, full: str) -> None:
        self._short[full], self._full[short] = short, full
        self._any_case.setdefault(caseless(full), short)

    def _fits(self, full: str) -> bool:
        full = _composed(full)
        is_dos_name = names.dos_name(full) == _in_capitals(full)
        return is_dos_name and not names.device(full) and self._can_type(full)

    def _is_free(self, short: str, present: Collection[str]) -> bool:
        """A newcomer may take over from a file that has gone, if only their case differs."""
        holder = self._full.get(short)
        return holder is None or (
            holder not in present
            and _in_capitals(holder) == short
            and caseless(holder) not in self._preferred
        )

    def _can_type(self, text: str) -> bool:
        return text.isascii() or self._codepage.decode(self._codepage.encode(text)) == text

    def _new_alias(self, full: str) -> str:
        stem, _, extension = full.rpartition(".") if "." in full else (full, "", "")
        key = stem, extension = self._usable(stem)[:6], self._usable(extension)[:3]
        while True:
            self._numbers[key] += 1
            tail = f"~{self._numbers[key]}"
            alias = f"{stem[: 8 - len(tail)]}{tail}.{extension}".rstrip(".")
            if alias not in self._full:
                return alias

    def _usable(self, text: str) -> str:
        allowed = (each for each in _in_capitals(text) if each not in names.FORBIDDEN)
        return "".join(each if self._can_type(each) else "_" for each in allowed)
