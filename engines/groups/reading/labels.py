r"""One form for each label, however it was typed: `r^2`, `r²` and `$r ^ {2}$` are all r²."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from engines.groups.reading.errors import Unreadable, check_order, quoted
from engines.groups.words import SUPERSCRIPTS

LONGEST_LABEL: Final = 24
SUBSCRIPTS: Final = "₀₁₂₃₄₅₆₇₈₉"
BAR: Final = "\N{COMBINING MACRON}"
GREEK: Final = {
    spelled: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
        "tau upsilon phi chi psi omega",
    )
    for case, spelled in (("SMALL", name), ("CAPITAL", name.title()))
}
SYMBOLS: Final = {
    "cdot": "·", "times": "×", "circ": "∘", "star": "★", "bullet": "•", "oplus": "⊕",
    "otimes": "⊗", "odot": "⊙", "diamond": "◇", "square": "□", "triangle": "△",
    "emptyset": "∅", "infty": "∞", "heartsuit": "♥", "spadesuit": "♠", "clubsuit": "♣",
    "diamondsuit": "♦",
}  # fmt: skip
_COMMANDS: Final = {
    **GREEK,
    **{f"var{name}": letter for name, letter in GREEK.items()},
    **SYMBOLS,
    "ast": "*", "prime": "'", "Box": "□", "varnothing": "∅", "bigstar": "★", "backslash": "/",
    "dots": "…", "ldots": "…", "cdots": "…",
}  # fmt: skip
_LONGEST_SOURCE: Final = 200
_STYLE: Final = re.compile(
    r"\\(?:[hv]?phantom|hspace|(?:text|cell|row)?color)\*?(?:\[\w*\])?\s*\{[^{}]*\}"
    r"|\\(?:text(?:bf|it|rm|sf|tt)?|math(?:bf|it|rm|sf|tt|bb|cal)|bf|it|rm|bm|boldsymbol|emph|mbox"
    r"|boxed|underline|operatorname|left|right|displaystyle|q?quad|space|strut)(?![a-zA-Z])"
)
_BLANK: Final = re.compile(r"[-?_.~·…□☐？]*")
_LOOKALIKES: Final = str.maketrans("−–—‐‑′’‘´ϵϕϑµ", "-----''''εφθμ")
_RAISE: Final = str.maketrans("0123456789-", SUPERSCRIPTS)
_LOWER: Final = str.maketrans("0123456789", SUBSCRIPTS)


def spelling(typed: str) -> str:
    """A label in the person's own notation, less its wrapping and stray spaces."""
    text = re.sub(r"\\[()]|(?<!\\)\$|\"", "", typed[:_LONGEST_SOURCE]).strip()
    text = re.sub(r"^(\*{1,3}|__)(\w.*?|-\w.*?|\(.*?)\1$", r"\2", text).lstrip("'")
    text = re.sub(r"(\\[a-zA-Z]+ (?=\w)|\\ |\d (?=\d))|\s", r"\1", " ".join(text.split()))
    return re.sub(r"([\^_])\{(\w)\}(?!\d)", r"\1\2", text)


@lru_cache(maxsize=4096)
def canonical(typed: str) -> str:
    text = spelling(typed).translate(_LOOKALIKES)
    if "\\" in text:
        text = _from_latex(text)
    text = re.sub(r"(?<=\S)(?:\^|\*\*)(?:\{(-?\d+)\}|\((-?\d+)\)|(-?\d+))", _raised, text)
    text = re.sub(r"(?<=[^\s_])_(?:\{(\d+)\}|(\d+))", _lowered, text)
    text = re.sub(r"([\^_])\{(\w+)\}", r"\1\2", text).replace("^'", "'")
    return unicodedata.normalize("NFC", re.sub(r"(?<!\d) | (?!\d)", "", text))


def is_blank(token: str) -> bool:
    return _BLANK.fullmatch(token) is not None


def loosely(label: str) -> str:
    """What is left when case is ignored, and so is whether digits are raised or lowered."""
    text = unicodedata.normalize("NFKC", label).casefold().replace(" ", "")
    # A column of numbers with gaps comes out of pandas as 1.0, 2.0.
    return re.sub(r"(?<=\d)\.0+$", "", text)


class Alphabet:
    """The labels of one table."""

    def __init__(self, typed: Sequence[str], where: str) -> None:
        check_order(len(typed))
        self.spellings = tuple(map(spelling, typed))
        self.labels = tuple(map(canonical, typed))
        self.notes: dict[str, None] = {}
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        for number, label in enumerate(self.labels):
            if problem := self._fault(number, label):
                raise Unreadable(f"{where} {number + 1}: {problem}.")

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, typed: str) -> int | None:
        """The label's number. Phones capitalise unasked, so a near miss counts, with a note."""
        token = canonical(typed)
        if token in self._numbers or is_blank(token):
            return self._numbers.get(token)
        near = [label for label in self.labels if loosely(label) == loosely(token)]
        if len(near) != 1:
            return None
        self.notes[f"I read {quoted(token)} as {quoted(near[0])}."] = None
        return self._numbers[near[0]]

    def listed(self) -> str:
        return ", ".join(self.labels[:12]) + (", …" if len(self) > 12 else "")

    def _fault(self, number: int, label: str) -> str | None:
        # A minus sign is a label only in the group of signs.
        if is_blank(label) and not (label == "-" and "+" in self._numbers):
            return "an element's name is missing here"
        if len(label) > LONGEST_LABEL:
            return f"{quoted(label)} is too long for a name (over {LONGEST_LABEL} characters)"
        if mark := re.search(r"[|;]|(?<=.)=|^=$", label):
            return f"{quoted(label)} cannot be a name, because of the {quoted(mark[0])}"
        if self.labels.index(label) != number:
            return f"{quoted(label)} is listed twice, and each element needs a name of its own"
        return None


def _from_latex(text: str) -> str:
    text = re.sub(r"\\\^\{\}", "^", _STYLE.sub("", re.sub(r"\\[;,:! ]|~", " ", text)))
    text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", _fraction, text)
    text = re.sub(r"\\(?:bar|overline)(?![a-z]) ?(?:\{([^{}]*)\}|(\w))", _barred, text)
    text = re.sub(r"\^\{(-?\d+)\}", _raised, text)
    return re.sub(r"\\([a-zA-Z]+) ?|\\([^\\]?)|[{}]", _unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    command, escaped = match.groups("")
    return _COMMANDS.get(command, command) + escaped.replace("$", "")


def _fraction(match: re.Match[str]) -> str:
    return "/".join(f"({part})" if re.search(r".[-+]", part) else part for part in match.groups())


def _barred(match: re.Match[str]) -> str:
    return "".join(match.groups("")) + BAR


def _raised(match: re.Match[str]) -> str:
    return "".join(match.groups("")).translate(_RAISE)


def _lowered(match: re.Match[str]) -> str:
    return "".join(match.groups("")).translate(_LOWER)
