"""The rules that a student fills a table with, tried from the simplest to the hardest."""

from collections.abc import Iterator
from typing import Final

from engines.groups.board import ProofBoard, Rule, Step
from engines.groups.group import broken_triple
from engines.groups.table import BLANK, Product, Word
from engines.groups.time_limit import TimeLimit

SUDOKU_FIRST_UP_TO: Final = 16
"""Up to this order the Latin-square rule goes before associativity. It is easier, but slower."""


def deduce(board: ProofBoard, limit: TimeLimit, *, associativity: bool = True) -> None:
    """Fill every cell that the rules force, or raise `Contradiction`. A full board is a group."""
    harder = [_from_regrouping, _from_cancelling] if associativity else []
    if board.order <= SUDOKU_FIRST_UP_TO:
        rules = [_from_relations, _from_latin_square, *harder]
    else:
        rules = [_from_relations, *harder, _from_latin_square]
    rules += [_from_elimination, _from_lagrange]
    while board.blanks:
        limit.check()
        _apply_quick_rules(board)
        before = board.blanks
        for rule in rules:
            for step in rule(board):
                board.place(step)
            if board.blanks < before:
                break
        else:
            break
    if not board.blanks:
        _check_full(board)


def _check_full(board: ProofBoard) -> None:
    if triple := broken_triple(board.grid):
        board.place(Step(Rule.NOT_ASSOCIATIVE, None, triple))
    board.identity = board.column_of[0][0]
    for step in _from_relations(board):
        board.place(step)


def _apply_quick_rules(board: ProofBoard) -> None:
    """Fill the identity's row and column, and b·a = e wherever a·b = e."""
    if board.identity is None:
        _look_for_identity(board)
    while board.unchecked:
        product = left, right, value = board.unchecked.popleft()
        if value == board.identity:
            premises = board.at(value, value), product
            board.place(Step(Rule.INVERSE, Product(right, left, value), premises))


def _look_for_identity(board: ProofBoard) -> None:
    clue = next((cell for cell in board.unchecked if cell.value in (cell.left, cell.right)), None)
    if clue is None:
        return
    identity = board.identity = clue.right if clue.value == clue.left else clue.left
    fact = Product(identity, identity, identity)
    board.place(Step(Rule.FIND_IDENTITY, fact, (clue,)))
    for a in range(board.order):
        board.place(Step(Rule.IDENTITY, Product(identity, a, a), (fact,)))
        board.place(Step(Rule.IDENTITY, Product(a, identity, a), (fact,)))
    board.unchecked.extend(filter(None, (board.in_row(a, identity) for a in range(board.order))))


def _from_elimination(board: ProofBoard) -> Iterator[Step]:
    if board.identity is not None:
        return
    possible, premises = board.possible_identities()
    if len(possible) <= 1:
        yield Step(Rule.ONLY_IDENTITY, next(iter(possible), None), premises)


def _from_relations(board: ProofBoard) -> Iterator[Step]:
    relations, board.open_relations = board.open_relations, []
    for relation in relations:
        sides, premises = shortened(board, relation.left, relation.right)
        match sorted(sides, key=len):
            case [short, long] if short == long:
                pass
            case [(), (a,)]:
                yield Step(Rule.RELATION, Product(a, a, a), premises, relation)
            case [(_,), (_,)]:
                yield Step(Rule.RELATION, None, premises, relation)
            case [(value,), (left, right)]:
                yield Step(Rule.RELATION, Product(left, right, value), premises, relation)
            case _:
                board.open_relations.append(relation)


def shortened(board: ProofBoard, *words: Word) -> tuple[list[Word], tuple[Product, ...]]:
    """Multiply the words out as far as the board allows. Also return the cells that were used."""
    used: list[Product] = []
    short = [_shorten(board, word, used) for word in words]
    if () in short and (identity := board.identity) is not None:
        used.append(board.at(identity, identity))
        short = [word or (identity,) for word in short]
    return short, tuple(dict.fromkeys(used))


def _shorten(board: ProofBoard, word: Word, used: list[Product]) -> Word:
    """Multiply out all neighbours whose product is known, adding those cells to `used`."""
    short: list[int] = []
    for letter in word:
        while short and board.cells[short[-1]][letter] != BLANK:
            used.append(board.at(short.pop(), letter))
            letter = used[-1].value
        short.append(letter)
    return tuple(short)


def _from_latin_square(board: ProofBoard) -> Iterator[Step]:
    """Find the first cell that is forced because no value repeats in a row or a column."""
    everything = range(board.order)
    options = [
        [
            free & board.free_in_column[right] if value == BLANK else 0
            for right, value in enumerate(row)
        ]
        for row, free in zip(board.cells, board.free_in_row, strict=True)
    ]
    for left in everything:
        for right, free in enumerate(options[left]):
            if not free & (free - 1) and board.cells[left][right] == BLANK:
                cell = Product(left, right, _lowest(free)) if free else None
                yield Step(
                    Rule.ONLY_VALUE, cell, board.exclusions(left, right), about=(left, right)
                )
                return
    for line in everything:
        if scarce := _with_at_most_one_place(options[line], board.free_in_row[line]):
            yield _only_place(board, line, _lowest(scarce), in_row=True)
            return
        column = [row[line] for row in options]
        if scarce := _with_at_most_one_place(column, board.free_in_column[line]):
            yield _only_place(board, line, _lowest(scarce), in_row=False)
            return


def _with_at_most_one_place(options: list[int], missing: int) -> int:
    once = twice = 0
    for free in options:
        twice |= once & free
        once |= free
    return missing & ~twice


def _only_place(board: ProofBoard, line: int, value: int, *, in_row: bool) -> Step:
    place, premises = None, []
    for other in range(board.order):
        cell = board.at(line, other) if in_row else board.at(other, line)
        crossing = board.in_column(other, value) if in_row else board.in_row(other, value)
        if obstacle := cell if cell.value != BLANK else crossing:
            premises.append(obstacle)
        else:
            place = cell._replace(value=value)
    rule = Rule.ONLY_PLACE_IN_ROW if in_row else Rule.ONLY_PLACE_IN_COLUMN
    return Step(rule, place, tuple(premises), about=(line, value))


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _from_lagrange(board: ProofBoard) -> Iterator[Step]:
    identity = board.identity
    if identity is None:
        return
    for a in range(board.order):
        chain, power = [board.at(identity, identity)], a
        while power not in (identity, BLANK):
            chain.append(board.at(power, a))
            power = chain[-1].value
        if power == identity and board.order % len(chain):
            yield Step(Rule.LAGRANGE, None, tuple(chain))


# The rules of associativity need three of the four products in (a·b)·c = a·(b·c). Each stops as
# soon as it has filled something, so that simpler rules are tried again first.


def _from_regrouping(board: ProofBoard) -> Iterator[Step]:
    """With a·b and b·c known, the value of either bracketing is the value of the other."""
    cells, before = board.cells, board.blanks
    while board.to_regroup and board.blanks == before:
        for a, b, c in _triples_using(board, board.to_regroup.popleft()):
            ab, bc = cells[a][b], cells[b][c]
            if BLANK not in (ab, bc) and cells[ab][c] != cells[a][bc]:
                yield _regroup(board, a, b, c)


def _regroup(board: ProofBoard, a: int, b: int, c: int) -> Step:
    """The step for a triple whose two bracketings differ on the board."""
    ab, bc = board.at(a, b), board.at(b, c)
    first, second = board.at(ab.value, c), board.at(a, bc.value)
    if first.value == BLANK:
        return Step(Rule.REGROUP_RIGHT, first._replace(value=second.value), (ab, bc, second))
    if second.value == BLANK:
        return Step(Rule.REGROUP_LEFT, second._replace(value=first.value), (ab, bc, first))
    return Step(Rule.NOT_ASSOCIATIVE, None, (ab, first, bc, second))


def _from_cancelling(board: ProofBoard) -> Iterator[Step]:
    """With one bracketing known, cancelling a factor gives the unknown a·b or b·c."""
    cells, at, before = board.cells, board.at, board.blanks
    while board.to_cancel and board.blanks == before:
        for a, b, c in _triples_using(board, board.to_cancel.popleft()):
            ab, bc = cells[a][b], cells[b][c]
            if ab == BLANK and bc != BLANK and cells[a][bc] != BLANK:
                if twin := board.in_column(c, cells[a][bc]):
                    premises = at(b, c), twin, at(a, bc)
                    yield Step(Rule.CANCEL_RIGHT, Product(a, b, twin.left), premises)
            elif bc == BLANK and ab != BLANK and cells[ab][c] != BLANK:  # noqa: SIM102
                if twin := board.in_row(a, cells[ab][c]):
                    premises = at(a, b), at(ab, c), twin
                    yield Step(Rule.CANCEL_LEFT, Product(b, c, twin.right), premises)


def _triples_using(board: ProofBoard, cell: Product) -> Iterator[tuple[int, int, int]]:
    """The triples a, b, c in which the cell is a·b, b·c, (a·b)·c or a·(b·c)."""
    left, right, _ = cell
    for other in range(board.order):
        yield left, right, other
        yield other, left, right
        if (b := board.column_of[other][left]) != BLANK:
            yield other, b, right
        if (b := board.row_of[other][right]) != BLANK:
            yield left, b, other
