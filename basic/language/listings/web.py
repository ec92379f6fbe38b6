"""Takes a web page's markup off a listing. One that only prints markup is left alone."""

import re

_ENTITY = r"&(?:[a-z]{2,6}|#\d{2,5}|#x[\da-f]{2,4});"
_BREAK = r"<br ?/?>"
_ATTRIBUTES = r"(?:\s[^<>]{0,500})?>"
_TAG = rf"</?(?:pre|code|tt|span|font|div|html|body){_ATTRIBUTES}"
_SHORT_TAG = rf"</?[pbia]{_ATTRIBUTES}"  # or a comparison, unless the page escapes those
_TEXT = rf""""[^"\r\n]*"?|(?:\bREM\b|\bDATA\b|')[^\r\n]*?(?={_BREAK} ?\d|\r|$)"""
_CLUES = "&lt;", "&gt;", "&quot;", "&amp;", "&nbsp;", "&#", "<br", "<pre"
_SIGNS = (
    r"&(?:lt|gt|quot|amp|nbsp|#\d{2,5}|#x[\da-f]{2,4});",
    rf"{_BREAK}[ \t]{{0,9}}(?:\r|$|\d{{1,5}} (?!THEN|ELSE|AND|OR)[A-Z]{{2}})",
    r"^[^\d\n]{0,500}<pre[\s>]",
)


def is_marked_up(text: str) -> bool:
    """Whether there is markup outside strings, remarks and DATA, where it cannot be BASIC."""
    if not any(map(text.lower().__contains__, _CLUES)):  # most need no pattern compiled
        return False
    return bool(re.search("(?im)" + "|".join(_SIGNS), re.sub("(?im)" + _TEXT, " ", text)))


def without_markup(text: str) -> str:
    """Rows keep their numbers, unless the page has its line ends as <br> alone."""
    from html import unescape

    start, ends = re.search(r"(?i)<pre[\s>]", text), [*re.finditer("(?i)</pre>", text)]
    if start and ends:
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() : ends[-1].start()]
    text = re.sub(rf"(?i){_BREAK}(?=[ \t]*[\r\n])", "", text)
    text = re.sub(f"(?i){_BREAK}", "\r\n" if "\r\n" in text else "\n", text)
    text = re.sub(f"(?i){_TAG}|{_SHORT_TAG}" if "&lt;" in text else f"(?i){_TAG}", "", text)
    return re.sub(f"(?i){_ENTITY}", lambda found: unescape(found[0]).replace("\xa0", " "), text)
