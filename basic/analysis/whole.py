"""The one analysis of a program that the checker and xref both read."""

from basic.analysis.flow import Flow
from basic.analysis.listing import Listing
from basic.analysis.uses import find_uses
from basic.language.program.store import Program


class Analysis:
    def __init__(self, program: Program) -> None:
        self.listing = Listing(program)
        self.flow = Flow(self.listing)
        self.uses = find_uses(self.listing)
