"""Reads the name of an operation: `multiplication mod 8`, `+₄`, `a*b = a + b + 1 (mod 5)`."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final

from engines.groups.labels import SUBSCRIPTS, lowered
from engines.groups.named.formulas import Formula, formula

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
