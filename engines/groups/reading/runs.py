"""Expands the dots in lists such as `0, 1, …, 5`, `a, b, …, f` and `e, r, …, r⁵, s, rs, …, r⁵s`."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_order
from engines.groups.labels import canonical, spelling

DOTS: Final = "…"
_NUMBER: Final = re.compile(
    r"\^\{[0-9]{1,6}\}|\^[0-9]{1,6}|(?:^-)?[0-9]{1,6}|[⁰¹²³⁴-⁹]{1,6}|[₀-₉]{1,6}"
)
_SCRIPTS: Final = ("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉")
_TO_DIGITS: Final = str.maketrans("".join(_SCRIPTS), _SCRIPTS[0] * 3, "^{}")

_Term = Callable[[int], str]
"""Gives the name of a run's nth element."""


def filled_in(names: list[str], source: str) -> list[str]:
    filled: list[str] = []
    for place, name in enumerate(names):
        if name != DOTS:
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
