"""Each kind of reason is checked on a plain board, which shares no code with the engine's."""

import re
from collections import Counter
from random import Random

import pytest

from bot.words.text import english
from cogs.othello.words import why
from engines.othello import reasons
from engines.othello.limits import Limits
from engines.othello.reasons import Contrast, Motif, temptation
from engines.othello.rules import BLACK, WHITE, Othello

CELLS = [(row, column) for row in range(8) for column in range(8)]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
CORNERS = [(0, 0), (0, 7), (7, 0), (7, 7)]
EDGES = [{cell for cell in CELLS if cell[axis] == end} for axis in (0, 1) for end in (0, 7)]


def cell_of(name):
    return int(name[1]) - 1, "abcdefgh".index(name[0])


def cells_of(bitboard):
    return {cell for index, cell in enumerate(CELLS) if bitboard >> index & 1}


def neighbours(cell):
    return {(cell[0] + down, cell[1] + right) for down, right in STEPS} & set(CELLS)


def turned(board, seat, cell):
    found = []
    for down, right in STEPS if cell not in board else ():
        run, at = [], (cell[0] + down, cell[1] + right)
        while board.get(at) == 1 - seat:
            run, at = [*run, at], (at[0] + down, at[1] + right)
        found += run if board.get(at) == seat else []
    return found


def moves(board, seat):
    return {cell for cell in CELLS if turned(board, seat, cell)}


def played(board, seat, cell):
    assert turned(board, seat, cell)
    return board | dict.fromkeys([cell, *turned(board, seat, cell)], seat)


class PlainLine:
    """A board maps cells to seats. `turns[n]` is whose move it is on `boards[n]`."""

    def __init__(self, record):
        start = record.start
        self.cells = [cell_of(move) for move in record.moves]
        self.boards = [{cell: seat for seat in (0, 1) for cell in cells_of(start.discs[seat])}]
        self.turns = [start.turn]
        for cell in self.cells:
            seat = self.turns[-1]
            self.boards.append(board := played(self.boards[-1], seat, cell))
            self.turns.append(next((one for one in (1 - seat, seat) if moves(board, one)), None))
        self.mover, self.end = start.turn, self.boards[-1]

    def could_take(self, seat, cell):
        later = zip(self.boards[1:], self.turns[1:], strict=True)
        return self.end.get(cell) == seat or any(
            turn == seat and cell in moves(board, seat) for board, turn in later
        )

    def takes(self, seat, cell, step):
        return self.cells[step - 1 : step] == [cell] and self.turns[step - 1] == seat

    def wedges(self, seat):
        return [
            cell
            for cell, turn, after in zip(self.cells, self.turns, self.boards[1:], strict=False)
            for edge in EDGES
            if turn == seat and cell in edge
            if [after.get(one) for one in neighbours(cell) & edge] == [1 - seat] * 2
        ]

    def last_in(self, area):
        return self.turns[max(at for at, cell in enumerate(self.cells) if cell in area)]

    def lead(self, area):
        return sum(1 if self.end[one] == self.mover else -1 for one in area if one in self.end)


def beside_corner(fact, worse, better):
    (corner,) = cells_of(fact.area)
    still_empty = corner not in worse.end
    open_ones = {one for one in CORNERS if one not in worse.boards[0]}
    return (
        corner in open_ones & neighbours(worse.cells[0])
        and not open_ones & neighbours(better.cells[0])
        and not better.could_take(1 - worse.mover, corner)
        and (worse.takes(fact.seat, corner, fact.step) if fact.step > 1 else still_empty)
        and fact.seat != worse.mover
    )


def corner_won(seat, fact, line, without):
    (corner,) = cells_of(fact.area)
    taken = corner in CORNERS and line.takes(seat, corner, fact.step)
    return fact.seat == seat and taken and not without.could_take(seat, corner)


def corner_given(fact, worse, better):
    no_trade = worse.lead(CORNERS) < better.lead(CORNERS)
    return no_trade and corner_won(1 - worse.mover, fact, worse, better)


def corner_missed(fact, worse, better):
    no_trade = worse.lead(CORNERS) < better.lead(CORNERS)
    return no_trade and corner_won(worse.mover, fact, better, worse)


def wedge(fact, worse, better):
    (cell,), rival = cells_of(fact.area), 1 - worse.mover
    made = cell in worse.wedges(rival) and worse.takes(fact.seat, cell, fact.step)
    return made and not better.wedges(rival)


def is_region(area, board):
    reached = {min(area)}
    while more := {one for cell in reached for one in neighbours(cell)} - set(board) - reached:
        reached |= more
    return reached == area and not area & set(board)


def last_move(fact, worse, better):
    area = cells_of(fact.area)
    return (
        worse.turns[-1] is None
        and better.turns[-1] is None
        and (not area or any(is_region(area, board) for board in worse.boards[:2]))
        and worse.last_in(area or CELLS) == fact.seat != worse.mover
        and better.last_in(area or CELLS) == worse.mover
    )


def safe(board, seat):
    inner = {(1, 1): (0, 0), (1, 6): (0, 7), (6, 1): (7, 0), (6, 6): (7, 7)}
    closed = set(CORNERS) - moves(board, 1 - seat)
    return {
        cell
        for cell in moves(board, seat)
        if cell not in inner or inner[cell] in board
        if not closed & moves(played(board, seat, cell), 1 - seat)
    }


def outside(board, seat):
    return {cell for cell in board if board[cell] == seat and neighbours(cell) - set(board)}


def counted(count, fact, worse, better, *, more_is_good):
    bad, good = (count(line.boards[fact.step], fact.seat) for line in (worse, better))
    wanted = (fact.seat == worse.mover) == more_is_good
    gap = len(good) - len(bad) if wanted else len(bad) - len(good)
    return [bad, good] == [cells_of(one) for one in fact.counted] and gap >= 2


def on_turn(fact, *lines):
    return all(line.turns[fact.step] == fact.seat for line in lines)


def fewer_moves(fact, *lines):
    return on_turn(fact, *lines) and counted(moves, fact, *lines, more_is_good=True)


def fewer_safe_moves(fact, *lines):
    return on_turn(fact, *lines) and counted(safe, fact, *lines, more_is_good=True)


def wall(fact, *lines):
    return counted(outside, fact, *lines, more_is_good=False)


def edge(fact, worse, better):
    area = cells_of(fact.area)
    bad, good = ({one for one in area if ln.end.get(one) == fact.seat} for ln in (worse, better))
    return (
        area in EDGES
        and worse.turns[-1] is None
        and fact.seat != worse.mover
        and [bad, good] == [cells_of(one) for one in fact.counted]
        and 2 * (len(bad) - len(good)) >= fact.worth
    )


CHECKERS = {
    Motif.BESIDE_CORNER: beside_corner,
    Motif.CORNER_GIVEN: corner_given,
    Motif.CORNER_MISSED: corner_missed,
    Motif.WEDGE: wedge,
    Motif.LAST_MOVE: last_move,
    Motif.MOVES: fewer_moves,
    Motif.SAFE_MOVES: fewer_safe_moves,
    Motif.WALL: wall,
    Motif.EDGE: edge,
}


@pytest.fixture(scope="module")
def found(random_game):
    """Contrasts of random pairs of moves, each with its facts and its lines on a plain board."""
    rng, cases = Random(0), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reasons, "_FOLLOWING", Limits(depth=8, exact=0, nodes=300))
        patch.setattr(reasons, "_PRICING", Limits(depth=3, exact=0))
        for seed in range(160):
            position = random_game(seed, rng.choice([5, 8, 10, 12, 24, 30, 38, 50]))
            if len(position.choices) > 1:
                pair = rng.sample(position.choices, 2)
                for worse, better in (pair, pair[::-1]):
                    contrast = Contrast(position, worse, better, None)
                    facts = [fact for fact in contrast.facts() if fact.worth >= 2]
                    cases.append((contrast, facts, *map(PlainLine, contrast.lines)))
    reasons._follow.cache_clear()
    return cases


@pytest.mark.parametrize("motif", Motif)
def test_a_fact_is_true_of_the_worse_move_and_not_of_the_better(found, motif):
    cases = [(fact, *lines) for _, facts, *lines in found for fact in facts if fact.motif is motif]
    assert len(cases) >= 5
    for fact, worse, better in cases:
        assert CHECKERS[motif](fact, worse, better), fact
        assert not CHECKERS[motif](fact, better, worse), fact
        assert not CHECKERS[motif](fact, worse, worse), fact


def test_a_reason_is_worth_a_third_of_a_real_loss(found):
    seen = Counter()
    for contrast, facts, *_ in found:
        enough = [fact for fact in facts if 3 * fact.worth >= contrast.loss >= 2]
        assert contrast.cause == (enough[0] if enough else None)
        seen[bool(facts), contrast.loss >= 2, bool(enough)] += 1
    assert seen[True, True, True] and seen[True, True, False] and seen[True, False, False]


def test_an_endgame_is_played_perfectly(found, minimax):
    small = [contrast for contrast, *_ in found if contrast.worse.start.empties == 5]
    assert small
    for contrast, line in ((one, line) for one in small for line in one.lines):
        seat = contrast.worse.start.turn
        assert line.end.score[seat] - line.end.score[1 - seat] == minimax(line.positions[1], seat)


def test_an_endgame_s_corner_is_worth_no_more_than_changes_hands_on_its_edges(found):
    priced = 0
    for _, facts, worse, better in found:
        for fact in facts:
            if fact.motif is Motif.CORNER_GIVEN and worse.turns[-1] is None:
                area = set().union(*(one for one in EDGES if one & cells_of(fact.area)))
                assert fact.worth <= better.lead(area) - worse.lead(area)
                priced += 1
    assert priced


def test_every_sentence_names_both_moves_and_quotes_the_true_figures(found):
    for contrast, *_ in found:
        if (cause := contrast.cause) is None:
            assert why(contrast) is None
            continue
        said = english(why(contrast))
        assert all(line.moves[0] in said for line in contrast.lines)
        figures = re.search(r"The count is (\d+) after (.*), and (\d+) after (.*?)\.", said)
        assert bool(figures) == any(cause.counted)
        if figures and cause.motif is not Motif.EDGE:
            count = {Motif.MOVES: moves, Motif.SAFE_MOVES: safe, Motif.WALL: outside}[cause.motif]
            seat = BLACK if "Black" in said else WHITE
            for number, quoted in (figures.groups()[:2], figures.groups()[2:]):
                line = PlainLine(reasons.Record(contrast.worse.start, tuple(quoted.split())))
                assert len(count(line.end, seat)) == int(number)
            assert (int(figures[1]) > int(figures[3])) == (" more " in said)


def test_a_secret_better_move_is_named_only_where_the_worse_line_has_it(found):
    for contrast, *_ in (case for case in found if case[0].cause):
        said, (worse, better) = english(why(contrast, secret=True)), contrast.lines
        assert worse.moves[0] in said
        if cell_of(better.moves[0]) not in {
            *PlainLine(worse).cells,
            *cells_of(contrast.cause.area),
        }:
            assert better.moves[0] not in said


def test_the_classic_blunder_is_blamed_on_its_corner():
    position = Othello.after(["f5", "f6", "e6", "f4"])
    cause = Contrast(position, "g7", "e3", None).cause
    assert (cause.motif, cause.seat, cells_of(cause.area)) == (Motif.BESIDE_CORNER, WHITE, {(7, 7)})
    assert Contrast(position, "e3", "g7", None).cause is None


def test_moves_that_mirror_each_other_have_no_reason_whatever_the_loss():
    assert Contrast(Othello(), "f5", "d3", 6).cause is None


def test_no_move_is_a_temptation_unless_it_flips_more_than_the_best():
    assert temptation(Othello(), "f5") is None
