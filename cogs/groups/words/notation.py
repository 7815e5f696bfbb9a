"""Elements, products and sets in textbook notation, escaped for use in any sentence."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from bot.words.escaping import escape
from bot.words.text import Text, Words, joined, literal, markup, plural, say
from engines.groups.catalogue.naming import unnamed
from engines.groups.table import GroupTable, Outside, Product, Relation, Word
from engines.text import cut_short

MOST_LISTED: Final = 8
_USUAL_WIDEST: Final = 16
_LONGEST_QUOTE: Final = 60
_HYPHEN_AS_MINUS: Final = re.compile(r"(?<![^\W\d]{2})-")
"""A hyphen is a minus sign unless it follows two letters, as in half-turn."""
_BRACKETED: Final = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_OPERATOR: Final = re.compile(r"[-−+±*/·×∘ ]")


def typeset(label: str) -> str:
    return _HYPHEN_AS_MINUS.sub("−", label)


def quote(typed: str) -> Text:
    """Escape what someone typed, and cut it short if it is long."""
    return literal(cut_short(typed, _LONGEST_QUOTE))


def group_name(name: str) -> Words:
    if orders := unnamed(name):
        order, centre = orders
        return say(
            "a non-abelian group of order {order} with a centre of order {centre}",
            order=order,
            centre=centre,
        )
    return name


def some(items: Iterable[Words], most: int = MOST_LISTED, separator: str = ", ") -> Words:
    """List items as "a, b, … (7 more)". "And" is avoided: in Portuguese it is e, a label."""
    shown = list(items)
    if len(shown) > most:
        # Translators: the end of a list that was cut short, as in "a, b, … (7 more)".
        rest = plural("{count} more", "{count} more", len(shown) - most + 1)
        shown[most - 1 :] = [markup("… ({})", rest)]
    return joined(separator, shown)


class Notation:
    def __init__(self, table: GroupTable) -> None:
        self.labels = tuple(map(typeset, table.labels))
        self.sign = table.sign
        self._factors = tuple(map(_as_factor, self.labels))
        self._widest = max(len(escape(label).encode("utf-16")) // 2 for label in self._factors)

    def room_for(self, most: int) -> int:
        """How many labels to list: fewer than `most` if they are long, so that a message fits."""
        return max(2, min(most, most * _USUAL_WIDEST // self._widest))

    def element(self, a: int) -> Text:
        return literal(self.labels[a])

    def elements(self, elements: Iterable[int], most: int = MOST_LISTED) -> Words:
        return some(map(self.element, elements), self.room_for(most))

    def product(self, word: Word) -> Words:
        if not word:
            return say("the identity")
        return literal(self.labels[word[0]] if len(word) == 1 else self._times(word))

    def cell(self, product: Product | Outside) -> Text:
        """Write a cell as a·b = c."""
        left, right, value = product
        result = typeset(value) if isinstance(value, str) else self.labels[value]
        return literal(f"{self._times((left, right))} = {result}")

    def cells(self, cells: Iterable[Product | Outside], most: int = MOST_LISTED) -> Words:
        return some(map(self.cell, dict.fromkeys(cells)), self.room_for(most))

    def equation(self, relation: Relation) -> Text:
        short, long = sorted((relation.left, relation.right), key=len)
        return markup("{} = {}", self.product(long), self.product(short))

    def bracketings(self, a: int, b: int, c: int) -> tuple[Text, Text]:
        """Write (a·b)·c and a·(b·c)."""
        return (
            literal(f"({self._times((a, b))}){self.sign}{self._factors[c]}"),
            literal(f"{self._factors[a]}{self.sign}({self._times((b, c))})"),
        )

    def set(self, members: Sequence[int]) -> Text:
        most = self.room_for(2 * MOST_LISTED)
        shown = [self.labels[a] for a in members[:most]] + ["…"] * (len(members) > most)
        return literal(f"{{{', '.join(shown)}}}")

    def generated_by(self, generators: Iterable[int]) -> str:
        """Write ⟨a, b⟩. Like `coset` it is not escaped, because pictures use it too."""
        return f"⟨{', '.join(self.labels[a] for a in generators)}⟩"

    def coset(self, a: int, subgroup: str, *, left: bool = True) -> str:
        """Write aH, or 1+H where the operation is addition."""
        parts = [self._factors[a], subgroup]
        return ("+" if self.sign == "+" else "").join(parts if left else reversed(parts))

    def _times(self, word: Word) -> str:
        shown = [self._factors[a] for a in word[:MOST_LISTED]] + ["…"] * (len(word) > MOST_LISTED)
        return self.sign.join(shown)


def _as_factor(label: str) -> str:
    """−i and 1/x need brackets in a product. ab, (1 2) and r² do not."""
    return f"({label})" if _OPERATOR.search(_BRACKETED.sub("", label)) else label
