"""Reads an operation: `multiplication mod 8`, `+₄`, or a formula such as `a*b = a + b + 1`."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from math import gcd, lcm
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import EXPONENT, exponent_of
from engines.groups.labels import SUBSCRIPTS, lowered

_LONGEST: Final = 200
_DIGITS: Final = str.maketrans(SUBSCRIPTS + "−–", "0123456789--")
_MODULUS: Final = re.compile(
    r"(?i)(?:,? ?\(?p?mod(?:ulo|ulus)? ?\{?|(?<=^[-+*×·⊕⊗⊙x]) ?_?[({]?)([1-9][0-9]{0,8})\}?\)?$"
)
_DEFINED: Final = re.compile(r"([a-z]) ?(?:[^\w\s=]| o ) ?([a-z]) ?:?= ?(.+)")
_FILLER: Final = re.compile(
    r"(?i)\b(?:the|binary|operations?|of|usual|ordinary|standard|modular|componentwise|matrix"
    r"|matrices|complex|numbers?|functions?|permutations?|quaternions?|set|defined|given|by)\b"
)
Formula = Callable[..., Fraction]
"""Raises `ZeroDivisionError` where it is undefined, and `BadTable` where we cannot compute it."""

_LONGEST_FORMULA: Final = 60
_MOST_BITS: Final = 4000
_FUNCTIONS: Final[dict[str, Callable[..., Fraction | int]]] = {
    "max": max,
    "min": min,
    "gcd": lambda a, b: gcd(_whole(a), _whole(b)),
    "lcm": lambda a, b: lcm(_whole(a), _whole(b)),
}


class Kind(StrEnum):
    ADD = "+"
    SUBTRACT = "−"
    MULTIPLY = "×"
    DIVIDE = "÷"
    COMPOSE = "∘"
    UNION = "∪"
    INTERSECTION = "∩"
    SYMMETRIC_DIFFERENCE = "△"
    XOR = "xor"
    FORMULA = "∗"


_KINDS: Final = {
    r"addition|sum|plus|[+⊕]": Kind.ADD,
    r"subtraction|minus|-": Kind.SUBTRACT,
    r"multiplication|mult\.?|product|times|[*×·⋅⊗⊙x]": Kind.MULTIPLY,
    r"division|[/÷]": Kind.DIVIDE,
    r"composition|[∘◦○°ºo]": Kind.COMPOSE,
    r"union|∪": Kind.UNION,
    r"intersection|∩": Kind.INTERSECTION,
    r"symmetric difference|[△∆δ]": Kind.SYMMETRIC_DIFFERENCE,
    r"(?:bitwise )?(?:xor|exclusive or)": Kind.XOR,
}


@dataclass(frozen=True, slots=True)
class Operation:
    kind: Kind
    modulus: int = 0
    """Zero if there is none."""
    formula: Formula | None = None
    is_circled: bool = field(default=False, compare=False)
    """Whether it was written as ⊕, ⊗ or ⊙, which mean nothing without a modulus."""

    @property
    def symbol(self) -> str:
        return self.kind + (lowered(self.modulus) if self.modulus else "")

    @property
    def sign(self) -> str:
        """The sign to write between two factors."""
        return "·" if self.kind in (Kind.MULTIPLY, Kind.COMPOSE, Kind.XOR) else self.kind.value


def operation(text: str) -> Operation | None:
    if len(text) > _LONGEST:
        return None
    text = " ".join(_FILLER.sub("", text.translate(_DIGITS)).split())
    modulus = 0
    if before := re.fullmatch(r"(?i)mod(?:ulo)?[ -]?([1-9][0-9]{0,8}) (.+)", text):
        text, modulus = before[2], int(before[1])
    elif after := _MODULUS.search(text):
        text, modulus = text[: after.start()].strip(), int(after[1])
    for pattern, kind in _KINDS.items():
        if re.fullmatch(pattern, text.casefold()):
            return Operation(kind, modulus, is_circled=text in "⊕⊗⊙")
    if text in ("max", "min", "gcd", "lcm"):
        text = f"a*b = {text}(a, b)"
    defined = _DEFINED.fullmatch(re.sub(r"^[^\w\s],? (?:where )?", "", text))
    if (
        defined
        and defined[1] != defined[2]
        and (rule := formula(defined[3], defined[1] + defined[2]))
    ):
        return Operation(Kind.FORMULA, modulus, rule)
    return None


def formula(text: str, variables: str) -> Formula | None:
    """A function of the single letters in `variables`, in that order. It uses no `eval`."""
    if len(text) > _LONGEST_FORMULA:
        return None
    plain = EXPONENT.sub(lambda raised: f"^({exponent_of(raised[0])})", text)
    plain = re.sub(r"\|([^|]+)\|", r"abs(\1)", re.sub("[·×⋅]", "*", plain))
    tokens = re.findall(r"(?:max|min|gcd|lcm|abs)\(|[0-9]+|\S", plain)
    source = ""
    for token in tokens:
        is_product = (source[-1:].isalnum() or source.endswith(")")) and (
            token[0].isalnum() or token == "("
        )
        source += "*" * is_product + token.replace("^", "**")
    try:
        compiled = _compiled(ast.parse(source, mode="eval").body, variables)
    except (SyntaxError, ValueError):
        return None

    def evaluate(*values: Fraction) -> Fraction:
        try:
            return compiled(tuple(map(Fraction, values)))
        except OverflowError:
            raise BadTable(TableProblem.CANNOT_CALCULATE, text=text) from None

    return evaluate


def _compiled(node: ast.expr, variables: str) -> Callable[[tuple[Fraction, ...]], Fraction]:
    def applied(
        function: Callable[..., Fraction | int], *nodes: ast.expr
    ) -> Callable[[tuple[Fraction, ...]], Fraction]:
        parts = [_compiled(part, variables) for part in nodes]
        return lambda values: _bounded(Fraction(function(*(part(values) for part in parts))))

    match node:
        case ast.Constant(int(value)):
            return applied(lambda: value)
        case ast.Name(name) if len(name) == 1:
            return operator.itemgetter(variables.index(name))
        case ast.UnaryOp(ast.USub(), operand):
            return applied(operator.neg, operand)
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            return applied(_SIGNS[type(sign)], left, right)
        case ast.Call(ast.Name("abs"), [operand], []):
            return applied(abs, operand)
        case ast.Call(ast.Name(name), [left, right], []) if name in _FUNCTIONS:
            return applied(_FUNCTIONS[name], left, right)
    raise ValueError("Not arithmetic.")


def _whole(value: Fraction) -> int:
    """A fractional power may be irrational, so it is as far out of reach as a huge one."""
    if value.denominator != 1:
        raise OverflowError
    return value.numerator


def _bounded(value: Fraction, exponent: int = 1) -> Fraction:
    """Return the value, or raise `OverflowError` if this power of it would be too large."""
    bits = max(abs(value.numerator), value.denominator).bit_length() - 1
    if bits * abs(exponent) > _MOST_BITS:
        raise OverflowError
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    return _bounded(base, _whole(exponent)) ** _whole(exponent)


_SIGNS: Final[dict[type[ast.operator], Callable[..., Fraction]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
