"""Chooses answers, and learns from what becomes of each."""

import re
from collections import defaultdict, deque
from random import Random
from string import ascii_uppercase, digits

from basic.language.program.store import Program
from basic.language.syntax.lister import list_line
from basic.testing.explore import hints
from basic.testing.explore.player import BRIEF, Question

_WORDS = ["YES", "NO", "Y", "N", "y", "n", "", "ANN"]
_KEYS = [*"\r\r  \x1bYN", "\0H", "\0P", "\0K", "\0M"]
_ODD_NUMBERS = ["0", "0", "-1", ".5", "1000", "99999"]
_KEY_NAMES = {
    "\r": "\n",
    "\n": "\n",
    "\x1b": "{Esc}",
    "\b": "{Backspace}",
    "\t": "{Tab}",
    "{": "{{",
}
_KEY_NAMES |= {"\0H": "{Up}", "\0P": "{Down}", "\0K": "{Left}", "\0M": "{Right}"}
_MOST_KEPT = 40  # answers with one result
_OVER = Question((), "")

Items = list[str]
Result = tuple[Question, int]  # the next question, and roughly how long it took to come


class _Lore:
    """What is known about one question."""

    def __init__(self) -> None:
        self.results: dict[Result, list[Items]] = {}
        self.prompted: list[str] = []
        self.untried: list[tuple[int, str]] = []  # an item's index, and a value for it
        self.hinted: set[tuple[int, str]] = set()
        self.fresh: list[Items] = []  # from the last answer: they may hold this game's secret
        self.slopes = hints.Slopes()
        self.endless: list[Items] = []  # each costs a long wait, so none is given twice
        self.times = 0


class Guesser:
    def __init__(self, program: Program, random: Random) -> None:
        self._random = random
        self._lore = defaultdict[Question, _Lore](_Lore)
        text = "\n".join(list_line(*it).decode("ascii", "replace") for it in program.items())
        data = re.split(r'\s*[,"]\s*', ",".join(re.findall(r"DATA *([^:\n]*)", text)))
        words = {*re.findall(r'[=>(,] *"([^"]*)"', text), *data}
        self._words = sorted(it for it in words if re.fullmatch(r"[ -~]{1,12}", it)) or _WORDS
        self._numbers = sorted({*re.findall(r"[<=>] *(-?\d*\.?\d+)", text), "1"})
        self.begin()

    def begin(self) -> None:
        """Each play has a temper of its own: some games are only won, or lost, by stubbornness."""
        self._recent: deque[tuple[Question, Items]] = deque(maxlen=3)
        self._habits: dict[Question, Items] = {}
        self._stubbornness = self._random.choice([0, 0, 0.3, 0.7, 0.95])
        self._daring = self._random.choice([0.03, 0.15, 0.4])
        self._refused: list[Items] = []  # since the last answer that was taken

    def answer(self, question: Question, prompt: str) -> str:
        lore = self._lore[question]
        lore.times += 1
        if prompt and lore.times < 20:
            offered = re.findall(r"-?\d+|[A-Za-z]+", prompt[-200:])[-25:]
            lore.prompted = sorted({*lore.prompted, *offered})
        for _ in range(6):
            items = self._choose(question, lore)
            if items not in self._refused and items not in lore.endless:
                break
        self._recent.append((question, items))
        if question.items:
            return re.sub(r"[^ -~]", "", ",".join(items)).replace("{", "{{") + "\n"
        wait = "{wait 30}" if self._random.random() < self._daring / 10 else ""
        return wait + _key_text(items[0])

    def typed(self, question: Question, answer: str) -> None:
        """An answer that came from elsewhere is learnt from too."""
        items = answer[:-1].split(",") if question.items else [answer]
        if "{" not in answer and len(items) == max(1, len(question.items)):
            self._recent.append((question, items))
        else:
            self._recent.clear()

    def learn(self, then: Question | None, steps: int, compared: list[hints.Comparison]) -> None:
        """The last answer led to these comparisons, and in so many statements to `then`."""
        if not self._recent:
            return
        question, items = self._recent[-1]
        lore = self._lore[question]
        kept = lore.results.setdefault((then or _OVER, steps.bit_length()), [])
        if items not in kept:
            kept.insert(self._random.randint(0, len(kept)), items)
            del kept[_MOST_KEPT:]
        if then == question and steps < BRIEF:
            self._habits.pop(question, None)
            self._refused.append(items)
        else:
            self._refused.clear()
            self._habits.setdefault(question, items)
        if lore.times < 50 or self._random.random() < 0.4:
            compared = list(dict.fromkeys(compared))
            for asked, given in dict(self._recent).items():
                self._take_hints(self._lore[asked], given, compared, asked == question)

    def shun(self) -> None:
        """The last answer led to an endless loop."""
        for question, items in list(self._recent)[-1:]:
            self._lore[question].endless.append(items)

    def _take_hints(
        self, lore: _Lore, items: Items, compared: list[hints.Comparison], is_last: bool
    ) -> None:
        found = [(i, new) for i, it in enumerate(items) for new in hints.replacements(it, compared)]
        found += lore.slopes.aims(items, compared) if is_last else ()
        found = list(dict.fromkeys(found))
        if found or is_last:
            some = self._random.sample(found, min(len(found), 8))
            lore.fresh = [[*items[:i], new, *items[i + 1 :]] for i, new in some]
        if len(lore.hinted) < 400:
            lore.untried += [hint for hint in found if hint not in lore.hinted]
            lore.hinted.update(found)

    def _choose(self, question: Question, lore: _Lore) -> Items:
        random, kinds = self._random, question.items or "K"
        if question in self._habits and random.random() < self._stubbornness:
            return self._habits[question]
        if not lore.results or random.random() < self._daring + 2 / lore.times:
            if random.random() < 0.4 and kinds[1:]:
                return [self._invent(kind, lore, is_small=True) for kind in kinds]
            items = self._known(question, lore) or [self._invent(kind, lore) for kind in kinds]
            index = random.randrange(len(kinds))
            return [*items[:index], self._invent(kinds[index], lore), *items[index + 1 :]]
        if lore.fresh and random.random() < 0.25:
            return random.choice(lore.fresh)
        items = self._known(question, lore)
        if lore.untried and random.random() < 0.3:
            index, new = lore.untried.pop(random.randrange(len(lore.untried)))
            items[index] = new
        elif random.random() < 0.4:
            index = random.randrange(len(items))
            items[index] = self._vary(items[index], self._known(question, lore)[index])
        return items

    def _known(self, question: Question, lore: _Lore) -> Items:
        """Each result is as likely as another, however few answers have it, if the game goes on."""
        if not lore.results:
            return []
        weights = [
            0.1 if then is _OVER or (then == question and 1 << size <= BRIEF) else 1
            for then, size in lore.results
        ]
        (answers,) = self._random.choices(list(lore.results.values()), weights)
        return list(self._random.choice(answers))

    def _vary(self, item: str, other: str) -> str:
        random, number = self._random, hints.as_number(item)
        if number is not None:
            between = round(random.uniform(number, hints.as_number(other) or 0))
            near = [number + 1, number - 1, number * 2, number // 2, between, between, between]
            return hints.number_text(random.choice(near))
        if not item or not item.isprintable():
            return other
        at = random.randrange(len(item))
        alike = digits if item[at].isdigit() else ascii_uppercase
        return item[:at] + random.choice(other[at : at + 1] * 9 + alike) + item[at + 1 :]

    def _invent(self, kind: str, lore: _Lore, is_small: bool = False) -> str:
        random = self._random
        small = str(random.randint(1, random.choice([3, 5, 9])))
        if kind == "#":
            prompted = [it for it in lore.prompted if it[-1].isdigit()]
            large = str(random.randint(0, random.choice([20, 50, 100, 400, 3000])))
            pools = [[small], [small], [large], [large], prompted, self._numbers, _ODD_NUMBERS]
            return small if is_small else random.choice(random.choice(pools) or [small])
        letter = random.choice(ascii_uppercase)
        if kind == "K":
            initials = [it[:1] for it in lore.prompted + self._words]
            return random.choice(random.choice([_KEYS, initials, [small], [letter]]))
        length = random.randint(2, 5)
        made = [random.choice("ABC") + small, "".join(random.sample(digits, length))]
        made += ["".join(random.sample(ascii_uppercase, length)), small + random.choice(digits)]
        pools = [_WORDS, _WORDS, self._words, self._words, lore.prompted, [small, letter], made]
        return random.choice(random.choice(pools) or _WORDS)


def _key_text(key: str) -> str:
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]
    if key[1:] and key[0] == "\0":
        return f"{{key {ord(key[1]):02X}00}}"
    key = key[:1] or " "
    return _KEY_NAMES.get(key, key if " " <= key <= "~" else f"{{key 00{ord(key) or 32:02X}}}")
