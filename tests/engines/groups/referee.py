"""Independent checks on the tutor: a brute force, and a checker that replays proofs."""

from functools import cache
from itertools import permutations, product

import numpy as np

from engines.groups.board import Rule
from engines.groups.table import GroupTable

UNITS_OF_QUATERNIONS = [
    np.array(m) * sign
    for m in ([[1, 0], [0, 1]], [[1j, 0], [0, -1j]], [[0, 1], [-1, 0]], [[0, 1j], [1j, 0]])
    for sign in (1, -1)
]


def table_of(elements, multiply):
    return [[elements.index(multiply(a, b)) for b in elements] for a in elements]


def abelian(*orders):
    elements = list(product(*map(range, orders)))
    return table_of(
        elements, lambda a, b: tuple((x + y) % n for x, y, n in zip(a, b, orders, strict=True))
    )


def dihedral(n):
    elements = list(product((1, -1), range(n)))
    return table_of(elements, lambda a, b: (a[0] * b[0], (a[1] + a[0] * b[1]) % n))


def quaternion():
    elements = [m.tolist() for m in UNITS_OF_QUATERNIONS]
    return table_of(elements, lambda a, b: (np.array(a) @ np.array(b)).tolist())


def textbook_groups(order):
    others = {
        4: [abelian(2, 2)],
        6: [dihedral(3)],
        8: [abelian(2, 4), abelian(2, 2, 2), dihedral(4), quaternion()],
    }
    return [abelian(order), *others.get(order, [])]


@cache
def every_group_table(order):
    """Each textbook group under each renaming of its elements, up to order 8."""
    renamings = np.array(list(permutations(range(order))), np.int8)
    undo, each = np.argsort(renamings).astype(np.int8), np.arange(len(renamings))[:, None, None]
    tables = {
        table.tobytes()
        for group in textbook_groups(order)
        for table in undo[each, np.array(group)[renamings[:, :, None], renamings[:, None, :]]]
    }
    return np.frombuffer(b"".join(sorted(tables)), np.int8).reshape(-1, order, order)


def completions(table):
    tables, given = every_group_table(table.order), np.array(table.cells)
    tables = tables[(tables[:, given >= 0] == given[given >= 0]).all(axis=1)]
    for relation in table.relations:
        tables = tables[_values(tables, relation.left) == _values(tables, relation.right)]
    return tables


def _values(tables, word):
    values = (tables[:, 0] == 0).argmax(axis=1)
    for letter in word:
        values = tables[np.arange(len(tables)), values, letter]
    return values


def as_table(rows, relations=()):
    labels = tuple(f"g{n}" for n in range(len(rows)))
    return GroupTable(labels, tuple(tuple(map(int, row)) for row in rows), tuple(relations), labels)


def shuffled(group, random):
    names = random.sample(range(len(group)), len(group))
    return [[names.index(group[a][b]) for b in names] for a in names]


def with_gaps(group, keep, random, mistakes=0):
    order = len(group)
    rows = [[-1] * order for _ in range(order)]
    for place, (a, b) in enumerate(random.sample(list(product(range(order), repeat=2)), keep)):
        rows[a][b] = random.randrange(order) if place < mistakes else group[a][b]
    return rows


def replay(table, steps):
    """The cells known at the end, or None after a contradiction. Each step has to follow."""
    given = {(a, b, v) for a, row in enumerate(table.cells) for b, v in enumerate(row) if v >= 0}
    return _replay(table, steps, given)


def _replay(table, steps, known):
    for step in steps:
        assert known.issuperset(step.premises), step
        if step.rule is Rule.CASES:
            _check_cases(table, step, known)
        elif step.rule is Rule.RELATION:
            assert step.relation in table.relations
            assert _follows_from_relation(step), step
        else:
            assert _follows(step, table.order), step
        if step.product is None:
            assert step is steps[-1]
            return None
        known = known | {step.product}
    return known


def _check_cases(table, step, known):
    covered = {step.product}
    for supposition, *steps in step.cases:
        assert supposition.rule is Rule.SUPPOSE
        assert _replay(table, steps, known | {supposition.product}) is None
        covered.add(supposition.product)
    for x in range(table.order):
        if step.about:
            assert (*step.about, x) in covered or _excluded((*step.about, x), step.premises)
        else:
            assert (x, x, x) in covered or _moves_something(x, step.premises)


def _excluded(cell, premises):
    """Two cells that agree in exactly two of row, column and value cannot both hold."""
    return any(sum(x == y for x, y in zip(cell, other, strict=True)) == 2 for other in premises)


def _moves_something(x, premises):
    return any((a == x and v != b) or (b == x and v != a) for a, b, v in premises)


def _follows(step, order):
    everything, premises, new = range(order), step.premises, step.product
    match step.rule, premises:
        case Rule.FIND_IDENTITY, [(a, b, v)]:
            return (v == a and new == (b, b, b)) or (v == b and new == (a, a, a))
        case Rule.IDENTITY, [(e, f, g)]:
            return e == f == g and new in [(e, new[2], new[2]), (new[2], e, new[2])]
        case Rule.INVERSE, [(e, f, g), (a, b, v)]:
            return e == f == g == v and new == (b, a, e)
        case Rule.ONLY_IDENTITY, _:
            return all(new == (x, x, x) or _moves_something(x, premises) for x in everything)
        case Rule.ONLY_VALUE, _:
            options = [(*(new or step.about)[:2], x) for x in everything]
        case Rule.ONLY_PLACE_IN_ROW, _:
            options = [(step.about[0], x, step.about[1]) for x in everything]
        case Rule.ONLY_PLACE_IN_COLUMN, _:
            options = [(x, *step.about) for x in everything]
        case Rule.CLASH | Rule.REPEAT, [first, second]:
            return new is None and _excluded(first, [second])
        case Rule.LAGRANGE, [(e, f, g), *powers]:
            a = power = powers[0][1]
            for left, right, value in powers:
                assert (left, right) == (power, a) and power != e
                power = value
            return e == f == g == power and order % (len(powers) + 1) != 0
        case Rule.NOT_ASSOCIATIVE, [(a, b, ab), first, (b2, c, bc), second]:
            return (b, first[:2], second[:2]) == (b2, (ab, c), (a, bc)) and first[2] != second[2]
        case _, [_, _, _]:
            return any(_is_associative_law(*four) for four in permutations([*premises, new]))
        case _:
            return False
    return all(option == new or _excluded(option, premises) for option in options)


def _is_associative_law(ab, bc, first, second):
    """Whichever of these four cells is missing, the other three force it."""
    return (ab[1], first, second[:2]) == (bc[0], (ab[2], bc[1], second[2]), (ab[0], bc[2]))


def _follows_from_relation(step):
    identities = [(a,) for a, b, v in step.premises if a == b == v]
    lefts, rights = (
        _shortenings(word, step.premises) | set(identities if not word else [])
        for word in (step.relation.left, step.relation.right)
    )
    for pair in product(lefts, rights):
        short, long = sorted(pair, key=len)
        if step.product is None:
            if len(short) == len(long) == 1 and short != long:
                return True
        elif step.product == (long + short if short else long * 3):
            return True
    return False


def _shortenings(word, cells):
    found = {word}
    for place in range(len(word) - 1):
        for a, b, value in cells:
            if word[place : place + 2] == (a, b):
                found |= _shortenings((*word[:place], value, *word[place + 2 :]), cells)
    return found
