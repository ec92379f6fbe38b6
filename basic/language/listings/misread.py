"""Tells when a listing that was read as code page 437 was probably written in another."""

import re

from basic.language.listings.decoding import Row

# What other code pages' letters look like in 437, where no word and no drawing has them.
_ODD = "¢₧ƒªºαΓΣστΦΘδ∞φε∩≡≥≤⌠⌡÷ⁿ·"
_SIGNS = re.compile(
    rf"""(?<![^\s"(,:])[A-Za-z][a-z]*[{_ODD}▀]+[a-z]  # Mⁿller, Stra▀e
       | [a-z]{{2}}[±°πΩ√][a-z] | [A-Za-z][a-z][Θα](?![\w(])  # Espa±a, CafΘ
       | (?<![^\s"])(?=[A-Zÿ₧ªÜÖÇ]{{4}})[A-Z]+[ÿ₧ª][A-Z]  # GÿRÿNÿZ
       | ^[^─-▟]*[A-Z][─╓▄╔╤╟][A-Z]{{2}}[^─-▟]*$  # M▄LLER, with nothing drawn beside it
       | (?<![^\s"]).?(?:([áíóúñÑªº¿⌐¬½¼¡«»αßΓπΣσµτΦΘΩδ∞φε∩])(?!\1)){{4}}  # Cyrillic
       | ^[^"']*[\ (;=]ô[^"]*ö  # curly quotes
    """,
    re.VERBOSE,
)
_DOUBT = (
    "some letters look wrong in code page 437, which was assumed; name the right one, as in"
    " --codepage 1252 (Windows), 850, 852, 857 (Turkish) or 866 (Cyrillic)"
)


def why_misread(rows: list[Row]) -> tuple[str, Row] | None:
    """What to tell the user, and the first row that reads oddly."""
    return next(((_DOUBT, row) for row in rows if _SIGNS.search(row.text)), None)
