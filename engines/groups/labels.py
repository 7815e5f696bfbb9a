r"""One form for each label, however it was typed: `r^2`, `r²` and `$r ^ {2}$` are all r²."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Final

from engines.groups.errors import BadTable, Source, TableProblem, check_order
from engines.groups.factors import SUPERSCRIPTS
from engines.groups.table import Assumption, Note, noted

LONGEST_LABEL: Final = 24
LONGEST_BRACKETED: Final = 40
"""Permutations, tuples and matrices need more room."""
GAP_IDENTITY: Final = r"<identity(?:> of \.\.\.| \.\.\.>)"
SUBSCRIPTS: Final = "₀₁₂₃₄₅₆₇₈₉"
BAR: Final = "\N{COMBINING MACRON}"
ACCENTS: Final = {"overline": BAR, "dot": "\u0307", "hat": "\u0302", "tilde": "\u0303"}
_ACCENT: Final = f"[{''.join(ACCENTS.values())}]"
RESIDUE_CLASS: Final = re.compile(
    rf"\[(-?[0-9]+)\](?P<modulus>[₀-₉]{{0,8}})|-?(?:[0-9]+{_ACCENT})+"
)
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
    "dots": "…", "ldots": "…", "cdots": "…", "textasciitilde": "~", "dotplus": "+",
}  # fmt: skip
_LONGEST_SOURCE: Final = 200
_STYLE: Final = re.compile(
    r"\\(?:[hv]?phantom|hspace|(?:text|cell|row)?color)\*?(?:\[\w*\])?\s*\{[^{}]*\}"
    r"|\\(?:text(?:bf|it|rm|sf|tt)?|math(?:bf|it|rm|sf|tt|bb|cal)|bf|it|rm|bm|boldsymbol|emph|mbox"
    r"|boxed|underline|operatorname|left|right|displaystyle|q?quad|space|strut)(?![a-zA-Z])"
)
_MATRIX: Final = re.compile(r"[\[(][^;\[\]()]+(?:;[^;\[\]()]+)+[\])]")
_BLANK: Final = re.compile(r"[-?_.~·…□☐？]*")
NAMED_BLANKS: Final = frozenset(
    re.findall(
        r"\S+",
        "None none null Null NULL nil NaN nan NAN np.nan NA N/A n/a #N/A <NA> missing Missing "
        "Missing[] nothing Nothing undefined fail blank empty",
    )
)
_NUMBERED: Final = re.compile(
    r"[①-⒇⒜-⓿❶-➓㉑-㉿㊱-㊿㋐-㋾]|[(（](?:\d\d?|[^\W\d]|[ivx]+)[)）]|\?_?[\d₀-₉]{1,2}|_\d\d?_"
)
_SCIENTIFIC: Final = re.compile(r"-?[0-9](?:\.[0-9]*)?[eE]\+0[0-9]")
"""A number as NumPy, or a spreadsheet's scientific format, writes it: 1.00E+00."""
_LOOKALIKES: Final = str.maketrans("−–—‐‑′’‘´ϵϕϑµ", "-----''''εφθμ")
_RAISE: Final = str.maketrans("0123456789-", SUPERSCRIPTS)
_LOWER: Final = str.maketrans("0123456789", SUBSCRIPTS)


def spelling(typed: str) -> str:
    """The label in the person's own notation, without quotes, dollars and stray spaces."""
    text = re.sub(r"\\[()]|\"", "", typed[:_LONGEST_SOURCE])
    # Text that is cut short is marked, so that it cannot match a shorter label.
    text += "[…]" * (len(typed.rstrip()) > _LONGEST_SOURCE)
    # Dollars wrap mathematics in pairs, so one alone is part of the name.
    if len(re.findall(r"(?<!\\)\$", text)) > 1:
        text = re.sub(r"(?<!\\)\$", "", text)
    text = " ".join(text.replace("\\$", "$").split())
    if _keeps_spaces(text.lstrip("'")):
        return re.sub(r"(?<=[\[(]) | (?=[\]);,])", "", re.sub("; ?'? ?", "; ", text.lstrip("'")))
    text = re.sub(r"^(\*{1,3}|__)(\w.*?|-\w.*?|\(.*?)\1$", r"\2", text).lstrip("'")
    text = re.sub(r"(\\[a-zA-Z]+ (?=\w)|\\ |\d (?=\d))|\s", r"\1", text)
    return re.sub(r"([\^_])\{(\w)\}(?!\d)", r"\1\2", text)


@lru_cache(maxsize=4096)
def canonical(typed: str) -> str:
    text = spelling(typed).translate(_LOOKALIKES)
    if _SCIENTIFIC.fullmatch(text) and Fraction(text).denominator == 1:
        return str(Fraction(text))
    if "\\" in text:
        text = _from_latex(text)
    text = re.sub(r"(?<=\S)(?:\^|\*\*)(?:\{(-?\d+)\}|\((-?\d+)\)|(-?\d+))", _raised, text)
    text = re.sub(r"(?<=[^\s_])_(?:\{(\d+)\}|(\d+))", _lowered, text)
    text = re.sub(r"([\^_])\{(\w+)\}", r"\1\2", text).replace("^'", "'")
    text = re.sub(r" (?= )" if _keeps_spaces(text) else r"(?<!\d) | (?!\d)", "", text)
    return unicodedata.normalize("NFC", text).lstrip("'")


def power(base: str, exponent: int) -> str:
    """Write a power. a⁰ gives the empty string, and a¹ gives a."""
    return {0: "", 1: base}.get(exponent, base + str(exponent).translate(_RAISE))


def lowered(index: int) -> str:
    return str(index).translate(_LOWER)


def without_class_marks(label: str) -> str:
    """[3], [3]₈ and 3 with a bar, dot or hat are all 3."""
    match = RESIDUE_CLASS.fullmatch(label)
    return match[1] or re.sub(_ACCENT, "", label) if match else label


def is_blank(token: str) -> bool:
    return _BLANK.fullmatch(token) is not None


def is_numbered(cell: str) -> bool:
    """Whether it is written as textbooks number their blanks: ①, ⓐ, ㋐, (1), (a), ?1 or _1_."""
    return _NUMBERED.fullmatch(cell.strip('" ')) is not None


@lru_cache(maxsize=4096)
def loosely(label: str) -> str:
    """Reduce a label for comparison, ignoring case, superscripts and subscripts."""
    text = unicodedata.normalize("NFKC", label).casefold().replace(" ", "")
    # Half of a pair of dollars is easily left behind in copying.
    text = text.strip("$") or text
    # A column of numbers with gaps comes out of pandas as 1.0, 2.0.
    return re.sub(r"(?<=\d)\.0+$", "", text)


class Alphabet:
    """The labels of one table."""

    def __init__(self, typed: Sequence[str], source: Source) -> None:
        check_order(len(typed))
        self.spellings = tuple(map(_as_given, typed))
        self.labels = tuple(map(canonical, typed))
        self.notes: dict[Note, None] = {}
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        self._near: dict[str, list[str]] = {}
        for number, label in enumerate(self.labels):
            self._near.setdefault(loosely(label), []).append(label)
            self._check(number, source)

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, typed: str) -> int | None:
        """Return the label's number. A near miss counts, with a note, since phones add capitals."""
        token = canonical(typed)
        if token in self._numbers or is_blank(token):
            return self._numbers.get(token)
        near = self._near.get(loosely(token), [])
        if len(near) != 1:
            return None
        if not token.startswith(f"{near[0]}.0"):
            self.notes[noted(Assumption.NEAR_MISS, text=token, label=near[0])] = None
        return self._numbers[near[0]]

    def _check(self, number: int, source: Source) -> None:
        label = self.labels[number]
        refusal = partial(BadTable, source=source, place=number + 1, name=label)
        # A minus sign is a label only in the group of signs.
        if is_blank(label) and not (label == "-" and "+" in self._numbers):
            raise refusal(TableProblem.NAME_MISSING)
        longest = LONGEST_BRACKETED if label[0] in "([{" else LONGEST_LABEL
        if len(label) > longest:
            raise refusal(TableProblem.NAME_TOO_LONG, most=longest)
        bare = _MATRIX.sub(lambda matrix: matrix[0].replace(";", ""), label)
        if mark := re.search(r"[|;]|(?<=.)[=≠]|^[=≠]$", bare):
            raise refusal(TableProblem.NAME_HAS_MARK, mark=mark[0])
        if self.labels.index(label) != number:
            raise refusal(TableProblem.NAME_TWICE)


def _as_given(typed: str) -> str:
    """Like `spelling`, but a label in CSV quotes keeps the spaces after its commas."""
    text = spelling(typed)
    is_quoted = typed.strip().startswith('"') and re.search(r", ", typed)
    return text.replace(",", ", ") if is_quoted else text


def _keeps_spaces(text: str) -> bool:
    return bool(_MATRIX.fullmatch(text) or re.fullmatch(GAP_IDENTITY, text))


def _from_latex(text: str) -> str:
    text = re.sub(r"\\\^\{\}", "^", _STYLE.sub("", re.sub(r"\\[;,:! ]|~", " ", text)))
    text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", _fraction, text)
    text = re.sub(
        r"\\(?:wide)?(bar|overline|dot|hat|tilde)(?![a-z]) ?(\{[^{}]*\}|\S)", _accented, text
    )
    text = re.sub(r"\^\{(-?\d+)\}", _raised, text)
    return re.sub(r"\\([a-zA-Z]+) ?|\\([^\\]?)|[{}]", _unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    command, escaped = match.groups("")
    return _COMMANDS.get(command, command) + escaped


def _fraction(match: re.Match[str]) -> str:
    return "/".join(f"({part})" if re.search(r".[-+]", part) else part for part in match.groups())


def _accented(match: re.Match[str]) -> str:
    """An accent on a sign is dropped, since a dotted plus is still addition."""
    base = match[2].strip("{}")
    return base + ACCENTS.get(match[1], BAR) * (base not in ("+", "*", "\\", "\\times"))


def _raised(match: re.Match[str]) -> str:
    return "".join(match.groups("")).translate(_RAISE)


def _lowered(match: re.Match[str]) -> str:
    return "".join(match.groups("")).translate(_LOWER)
