"""The screen in a terminal."""

import os

# blessed asks the terminal what it can do, and would wait seconds for one that does not answer.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.2")

from basic.hosts.terminal.host import TerminalDevice

__all__ = ["TerminalDevice"]
