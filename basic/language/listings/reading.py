"""How a program's file is to be read."""

from typing import NamedTuple

from basic.base.codepages import Codepage

AUTO = "auto"  # the PC, unless the program needs another
OWN_WORDS = {"pc": frozenset[str](), "tandy": frozenset({"NOISE", "TERM"})}  # by machine
MACHINES = (AUTO, *OWN_WORDS)


class Reading(NamedTuple):
    codepage: Codepage = Codepage()
    machine: str = AUTO
    loose_keywords: bool = False
    as_original: bool = False  # no allowances for today's files

    @property
    def looseness(self) -> bool | None:
        """Whether keywords are to be parted. None leaves it to the listing."""
        return self.loose_keywords if self.loose_keywords or self.as_original else None
