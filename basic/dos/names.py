"""DOS file names, masks, and the names that belong to devices."""

import re
from string import ascii_lowercase, ascii_uppercase

FORBIDDEN = frozenset('"*,./:;<=>?[\\]| ') | frozenset(map(chr, range(32)))
_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase)
# Those of DOS, and those that Windows has added.
_DEVICE = r"NUL|CON|PRN|AUX|CLOCK\$|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]"


def fold(name: str) -> str:
    """`name` in capitals. DOS knows only the case of A to Z."""
    return name.translate(_CAPITALS)


def split(name: str) -> tuple[str, str]:
    """A name's stem and extension, as DOS takes them: in capitals, cut to 8 and 3."""
    stem, _, extension = fold(name).partition(".")
    return stem[:8].rstrip(" "), extension[:3].rstrip(" ")


def dos_name(name: str) -> str | None:
    """The 8.3 name that DOS makes of `name`, or None if it takes no such name."""
    stem, extension = split(name.replace(" ", ""))
    if not stem or name.count(".") > 1 or not FORBIDDEN.isdisjoint(stem + extension):
        return None
    return f"{stem}.{extension}".rstrip(".")


def device(name: str) -> str | None:
    """The device that `name` stands for, whatever its extension."""
    stem, _ = split(name.replace(" ", ""))
    return stem if re.fullmatch(_DEVICE, stem) and name.count(".") < 2 else None


def has_wildcards(name: str) -> bool:
    return "*" in name or "?" in name


def matches(mask: str, name: str) -> bool:
    """Whether an 8.3 name fits a mask. ? also fits a blank, and * fills the rest of its part."""
    return all(
        re.fullmatch(_pattern(wanted, size), part.ljust(size))
        for wanted, part, size in zip(split(mask), split(name), (8, 3), strict=True)
    )


def whole_extension(name: str) -> str:
    """What follows the last dot, in capitals, however long it is."""
    return fold(name).rpartition(".")[2].rstrip(" ") if "." in name else ""


def matches_whole_extension(mask: str, name: str) -> bool:
    """*.DOC and *.DO? do not fit thesis.docx. *.DOCX and *.D* do."""
    wanted, extension = whole_extension(mask), whole_extension(name)
    size = max(len(wanted), len(extension))
    return bool(re.fullmatch(_pattern(wanted, size), extension.ljust(size)))


def padded(name: str) -> str:
    """The eleven characters of a directory entry: "CHESS   BAS"."""
    stem, extension = (name, "") if name in (".", "..") else split(name)
    return f"{stem:8}{extension:3}"


def renamed(name: str, mask: str) -> str:
    """`mask`, with its wildcards filled from the same places in `name`: A.TXT, *.BAK -> A.BAK."""
    parts = []
    for wanted, part, size in zip(split(mask), split(name), (8, 3), strict=True):
        pairs = zip(_spread(wanted, size), part.ljust(size), strict=True)
        parts.append("".join(old if new == "?" else new for new, old in pairs).replace(" ", ""))
    return ".".join(parts).rstrip(".")


def _spread(mask: str, size: int) -> str:
    start, star, _ = mask.partition("*")
    return start.ljust(size, "?" if star else " ")


def _pattern(mask: str, size: int) -> str:
    return re.escape(_spread(mask, size)).replace(r"\?", ".")
