"""Small square matrices, written by rows as in `[0 1; -1 0]`, and the numbers in them."""

import re
from fractions import Fraction
from typing import Any, Final

from engines.groups.errors import BadTable, TableProblem

Number = int | Fraction | complex
Matrix = tuple[tuple[Number, ...], ...]

_REAL: Final = re.compile(r"[-+]?[0-9]{1,9}(?:/[1-9][0-9]{0,8}|\.[0-9]{1,6})?")
_COMPLEX: Final = re.compile(r"([-+]?[0-9]{1,4}(?=[-+]))?([-+]?)([0-9]{0,4})i")


def number(text: str) -> Number | None:
    """A rational number, or a complex one with whole parts, for which floats are exact."""
    if _REAL.fullmatch(text):
        value = Fraction(text)
        return int(value) if value.denominator == 1 else value
    if match := _COMPLEX.fullmatch(text):
        return complex(int(match[1] or 0), int(match[2] + (match[3] or "1")))
    return None


def number_label(value: Number) -> str:
    if not isinstance(value, complex):
        return str(value)
    real = f"{value.real + 0:.12g}"
    if not value.imag:
        return real
    imaginary = re.sub(r"(?<=[-+])1$", "", f"{value.imag:+.12g}") + "i"
    return real + imaginary if value.real else imaginary.removeprefix("+")


def matrix(text: str) -> Matrix | None:
    rows = re.split(r";|[\]})],? ?[\[{(]", text.strip("[](){}"))
    values = [[number(entry) for entry in re.findall(r"[^\s,]+", row)] for row in rows]
    numbers = tuple(tuple(value for value in row if value is not None) for row in values)
    is_square = all(len(row) == len(rows) for row in (*values, *numbers))
    return numbers if is_square and len(rows) > 1 else None


def multiply(a: Matrix, b: Matrix, modulus: int = 0) -> Matrix:
    entries = [entry for row in (*a, *b) for entry in row]
    # Python's complex numbers are floats, which hold halves exactly but would round thirds.
    if any(isinstance(x, complex) for x in entries) and any(
        isinstance(x, Fraction) and x.denominator.bit_count() > 1 for x in entries
    ):
        raise BadTable(TableProblem.CANNOT_CALCULATE, text=f"{label(a)}·{label(b)}")

    def entry(row: tuple[Any, ...], column: tuple[Any, ...]) -> Number:
        total: Any = sum(x * y for x, y in zip(row, column, strict=True))
        result: Number = total % modulus if modulus else total
        return result

    columns = list(zip(*b, strict=True))
    return tuple(tuple(entry(row, column) for column in columns) for row in a)


def label(value: Matrix) -> str:
    return "[" + "; ".join(" ".join(map(number_label, row)) for row in value) + "]"
