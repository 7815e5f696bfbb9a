"""Evaluates handwritten arithmetic, such as `a + b - 2ab` or `1/(1-x)`, without `eval`."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import EXPONENT, exponent_of

Formula = Callable[..., Fraction]
"""Raises `ZeroDivisionError` where it is undefined, and `BadTable` where we cannot compute it."""

_LONGEST: Final = 60
_MOST_BITS: Final = 4000
_FUNCTIONS: Final[dict[str, Callable[..., Fraction | int]]] = {
    "max": max,
    "min": min,
    "gcd": lambda a, b: gcd(_whole(a), _whole(b)),
    "lcm": lambda a, b: lcm(_whole(a), _whole(b)),
}


class _OutOfReach(Exception):
    """The value may exist, but it is too large to compute or may be irrational."""


def formula(text: str, variables: str) -> Formula | None:
    """A function of the single letters in `variables`, in that order."""
    if len(text) > _LONGEST:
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
        except _OutOfReach:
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
    if value.denominator != 1:
        raise _OutOfReach
    return value.numerator


def _bounded(value: Fraction, exponent: int = 1) -> Fraction:
    """Return the value, or raise `_OutOfReach` if this power of it would be too large."""
    bits = max(abs(value.numerator), value.denominator).bit_length() - 1
    if bits * abs(exponent) > _MOST_BITS:
        raise _OutOfReach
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
