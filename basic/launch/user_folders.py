"""The user's own folders. The parts below are handed them, and can do without."""

from functools import cache
from pathlib import Path

import platformdirs

from basic.dos.mounting import Store
from basic.language.syntax.grammar import grammar, tables_name


def user_store() -> Store:
    return Store(platformdirs.user_data_path("pybasic", appauthor=False))


def user_cache() -> Path:
    return platformdirs.user_cache_path("pybasic", appauthor=False)


@cache
def load_grammar() -> None:
    grammar(user_cache() / tables_name())
