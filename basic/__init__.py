"""GW-BASIC, faithful to the pixel and the bit.

The names below are the whole public API (see docs/api.md). Every module is private.
"""

from typing import TYPE_CHECKING

from basic.base.errors import BasicError, Exit, LoadError

if TYPE_CHECKING:
    from basic.api.numbers import cvd, cvi, cvs, mkd, mki, mks
    from basic.api.results import Picture, Result
    from basic.api.runs import run_file, run_source
    from basic.api.session import Session

__all__ = [
    "BasicError", "Exit", "LoadError", "Picture", "Result", "Session",
    "cvd", "cvi", "cvs", "mkd", "mki", "mks", "run_file", "run_source",
]  # fmt: skip
_MODULES = {
    "Session": "session",
    **dict.fromkeys(("Picture", "Result"), "results"),
    **dict.fromkeys(("run_file", "run_source"), "runs"),
    **dict.fromkeys(("cvd", "cvi", "cvs", "mkd", "mki", "mks"), "numbers"),
}


def __getattr__(name: str) -> object:
    """The command starts faster for not importing the API."""
    if name not in _MODULES:
        raise AttributeError(f"module 'basic' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"basic.api.{_MODULES[name]}"), name)
