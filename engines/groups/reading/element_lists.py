"""Reads lists of elements, alone or in a sentence: `{e, a, b}`, `{±1, ±i}`, `{0, 1, …, 5}`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.labels import canonical, spelling
from engines.groups.reading.delimited import split_at, words
from engines.groups.reading.notation import unwrapped
from engines.groups.reading.sentences import LONGEST_PROSE, clauses, is_statement

_LONGEST_LINE: Final = 12_000
_MEMBERS: Final = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"
_PROSE: Final = r"(?:[^{}|]|[_^] ?\{\w+\}|\\[a-z]+\{\w\}|\|\w\|){0,200}?"
_BRACED: Final = re.compile(
    rf"(?P<before>|{_PROSE}(?:[=:] ?|[^\W\d_]{{2}} |\b[GHS] ))"
    rf"\{{(?P<members>{_MEMBERS})\}}(?P<after>.*)"
)
_ANNOUNCED: Final = re.compile(
    r"(?i)(?:the )?(?:elements?|set)(?: of \w)?(?: are|:| =|) (?P<members>[^\[{=].*)"
)
_IN_SENTENCE: Final = re.compile(
    r"(?P<before>[\w ,-]{0,100}?)\b[Ee]lements(?: are|:)? "
    r"(?P<members>(?:(?!where|with)[^\s,;]{1,8}, ?)+(?:(?:[^\s,;]{1,8} )?and )?[^\s,;.]{1,8}?)"
    r"(?P<after>\.?|(?:\.|,? (?=where|with|such|and [a-z]{3}|in which|under|satisf|is )).*)"
)
_PROGRAM_LIST: Final = re.compile(
    r"(?:\w+ ?(?::?=|:) ?)?\[(?P<members>(?:[^\[\];]|\[[^\[\]]*+\])*+)\];*"
)
_GOES_ON: Final = re.compile(r"[.?!。]?$|.*(?:[^\W\d_]{3}|[\u3040-\u9fff])")
_DOTS: Final = "…"
_NUMBER: Final = re.compile(
    r"\^\{[0-9]{1,6}\}|\^[0-9]{1,6}|(?:^-)?[0-9]{1,6}|[⁰¹²³⁴-⁹]{1,6}|[₀-₉]{1,6}"
)
_SCRIPTS: Final = ("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉")
_TO_DIGITS: Final = str.maketrans("".join(_SCRIPTS), _SCRIPTS[0] * 3, "^{}")

_Term = Callable[[int], str]
"""Gives the name of a run's nth element."""


@dataclass(frozen=True, slots=True)
class Declaration:
    before: str
    elements: list[str]
    after: str

    def sentences(self) -> list[str]:
        """What is said around the elements, in parts that can each be read alone."""
        after = re.sub(r"^(?:is|are) ", "", self.after)
        if not any(clause.is_asked for clause in clauses(self.before)):
            return [self.before, after]
        # In "Show that {1, 3} is cyclic under…", the operation is given and the rest is asked.
        # In "Find all a in {e, a} with a² = e", the "with" is asked too.
        is_sought = re.search(r"\b(?:in|of|from|all|an?|which|there)$", self.before)
        tells = "under|given" if is_sought else "under|given|with|where|if"
        told = re.search(rf"\b(?:{tells})\b|(?<=[.?] )|$", after)
        start = told.start() if told else 0
        return [f"{self.before} {after[:start]}", after[start:]]


def declaration(line: str) -> Declaration | None:
    """The elements in `G = {a, b}` or `elements: a b`, and whatever is said around them."""
    if len(line) > _LONGEST_LINE or not re.search(r"(?i)[{\[]|lbrace|element|set", line):
        return None
    line = unwrapped(line).strip("\t,")
    if (match := _BRACED.fullmatch(line)) and _is_sentence(match["after"]):
        before, after = match["before"].rstrip("=: "), match["after"].strip(",;.: ")
        return Declaration(before, elements_in(match["members"]), after)
    if len(line) <= LONGEST_PROSE and (match := _IN_SENTENCE.fullmatch(line)):
        before, after = match["before"].strip(), match["after"].strip(",;.: ")
        return Declaration(before, elements_in(match["members"]), after)
    if match := _ANNOUNCED.fullmatch(line):
        return Declaration("", elements_in(match["members"]), "")
    if (match := _PROGRAM_LIST.fullmatch(line)) and "," in match["members"]:
        unquoted = re.sub(r"'([^',]*)'(?= ?(?:,|$))", r"\1", match["members"])
        return Declaration("", elements_in(unquoted), "")
    return None


def elements_in(text: str) -> list[str]:
    """Split a list into its elements, with ± and … written out."""
    text = unwrapped(text).removesuffix(".")
    # The dots are a member of their own, even where the commas around them were left out.
    text = re.sub(r"(?<=\w) ?\.\. ?(?=-?\w)|(?<=,) ?\.\. ?(?=,)", _DOTS, text)
    names = split_at("[,;]", text)
    if len(names) > 1:
        names[-1:] = split_at("(?:^| )and ", names[-1])
    else:
        names = words(text)
    parts = (part.strip() for name in names for part in re.split(f"({_DOTS})", name))
    return [one for name in _filled_in(list(filter(None, parts)), text) for one in _signed(name)]


def _is_sentence(after: str) -> bool:
    """Whether the text after a set is prose. If not, the set is a label in a row of cells."""
    is_cell = re.match(r"[,; ]*[{|?]", after) and after != "?"
    return not is_cell and bool(_GOES_ON.match(after) or is_statement(after))


def _signed(name: str) -> list[str]:
    if "±" not in name or name == "±":
        return [name]
    if name.count("±") > 1 or (name[0] == "±" and re.search(r"(?<![\^{(])[-+]", name)):
        raise BadTable(TableProblem.UNCLEAR_SIGNS, text=name)
    plus = re.sub(r"(?<![\w)])±", "", re.sub(r"\^(?:\{±1\}|±1\b)", "", name)).replace("±", "+")
    return [plus, name.replace("±", "-")]


def _filled_in(names: list[str], source: str) -> list[str]:
    filled: list[str] = []
    for place, name in enumerate(names):
        if name != _DOTS:
            filled.append(name)
        elif filled and place + 1 < len(names):
            filled += _between(filled, spelling(names[place + 1][:60]), source)
        else:
            raise BadTable(TableProblem.UNCLEAR_DOTS, line=source)
    return filled


def _between(before: list[str], last: str, source: str) -> list[str]:
    for term, end, numbers in _patterns(before, last):
        if not numbers:
            continue
        step = numbers[0] - numbers[1] if len(numbers) > 1 else 1
        # 1, 2, 4, …, 16 is not a run of this kind.
        is_even = len(numbers) < 3 or numbers[1] - numbers[2] == step
        if step > 0 and is_even and end > numbers[0] and (end - numbers[0]) % step == 0:
            run = range(numbers[0] + step, end, step)
            check_order(len(before) + len(run) + 1)
            return list(map(term, run))
    raise BadTable(TableProblem.UNCLEAR_DOTS, line=source)


def _patterns(before: list[str], last: str) -> Iterator[tuple[_Term, int, list[int]]]:
    """Try each letter or number in `last` as the run's counter.

    Yields its `_Term`, its last value, and its values in the names before the dots, latest first.
    """
    recent = [canonical(name) for name in reversed(before[-3:])]
    if len(last) == 1 and last.isalpha():
        # In e, a, b, …, d the identity stands outside the run.
        letters = takewhile(
            lambda name: len(name) == 1 and name.isalpha() and name <= recent[0], recent
        )
        yield chr, ord(last), list(map(ord, letters))
    for match in _NUMBER.finditer(last):
        term = _term(last[: match.start()], match[0], last[match.end() :])
        values = [_value(name, term) for name in recent]
        numbers = values[: values.index(None)] if None in values else values
        yield term, int(match[0].translate(_TO_DIGITS)), [n for n in numbers if n is not None]


def _term(prefix: str, number: str, suffix: str) -> _Term:
    script = next(digits for digits in _SCRIPTS if number.rstrip("}")[-1] in digits)
    is_power = number[0] == "^" or script == _SCRIPTS[1]

    def term(n: int) -> str:
        digits = "^" * (number[0] == "^") + str(n).translate(str.maketrans(_SCRIPTS[0], script))
        return prefix + ("" if is_power and n == 1 else digits) + suffix

    return term


def _value(name: str, term: _Term) -> int | None:
    guesses = [int(number.translate(_TO_DIGITS)) for number in _NUMBER.findall(name)]
    return next((n for n in (*guesses, 1) if canonical(term(n)) == name), None)
