"""Whether a full table is a group, axiom by axiom."""

from dataclasses import dataclass

from engines.groups.group import broken_triple
from engines.groups.table import BLANK, GroupTable, Outside, Product, blanks


@dataclass(frozen=True, slots=True)
class Axioms:
    """The evidence for and against each axiom. A cell is its row times its column."""

    outside: tuple[Outside, ...]
    """The products that break closure."""
    broken_triple: tuple[Product, ...] | None
    identity: int | None
    changes: tuple[Product | Outside, ...]
    """If there is no identity: for each element, a product that shows it is not one."""
    inverses: tuple[int | None, ...]
    """Each element's two-sided inverse, or None. Empty if there is no identity."""

    @property
    def without_inverse(self) -> list[int]:
        return [a for a, inverse in enumerate(self.inverses) if inverse is None]

    @property
    def hold(self) -> bool:
        return not (self.outside or self.broken_triple or self.changes or self.without_inverse)

    @property
    def evidence_cells(self) -> frozenset[tuple[int, int]]:
        """The cells that show the simplest of the failures."""
        if self.outside:
            return frozenset(product[:2] for product in self.outside)
        if self.without_inverse:
            return frozenset((self.without_inverse[0], b) for b in range(len(self.inverses)))
        return frozenset(product[:2] for product in self.broken_triple or self.changes)


def is_full(table: GroupTable) -> bool:
    """Whether every product is known, though some may not be in the set."""
    return blanks(table.cells) == len(table.outside)


def check_axioms(table: GroupTable) -> Axioms:
    cells, elements = table.cells, range(table.order)
    changes = [_change_by(a, table) for a in elements]
    identity = changes.index(None) if None in changes else None
    inverses = tuple(
        next((b for b in elements if cells[a][b] == cells[b][a] == identity), None)
        for a in elements
        if identity is not None
    )
    shown = tuple(filter(None, changes)) if identity is None else ()
    return Axioms(table.outside, broken_triple(cells), identity, shown, inverses)


def _change_by(a: int, table: GroupTable) -> Product | Outside | None:
    for b in range(table.order):
        for left, right in ((a, b), (b, a)):
            value = table.cells[left][right]
            if value == BLANK:
                return next(product for product in table.outside if product[:2] == (left, right))
            if value != b:
                return Product(left, right, value)
    return None
