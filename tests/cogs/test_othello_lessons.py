"""Each lesson is checked on a plain board, and its advice against the engine."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.screens.drawing import GOLD
from bot.words.text import english
from cogs.othello.lessons import LESSONS, THEME_OF, OthelloLesson
from cogs.othello.pictures import CELL, LEFT, TOP
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.reasons import Motif
from engines.othello.rules import BLACK, WHITE, Othello
from tests.engines.othello.test_reasons import (
    CELLS,
    CORNERS,
    PlainLine,
    cell_of,
    is_region,
    moves,
    neighbours,
    played,
    turned,
)
from tests.journeys import alt_text, labels, text

POSITIONS = [
    pytest.param(OthelloLesson(content), id=f"{lesson.theme} {index}")
    for lesson in LESSONS
    for index, content in enumerate(lesson.positions)
]
RULES = ("flip", "pass")
"""These goals teach a rule, and make no claim that the move is good."""


def flipped(line, step=0):
    return set(turned(line.boards[step], line.turns[step], line.cells[step]))


def exposed(line):
    return {cell for cell in flipped(line) if neighbours(cell) - set(line.boards[1])}


def pair_in(line):
    gaps = [cell for cell in CELLS if cell not in line.boards[0]]
    pairs = ({one, other} for one in gaps for other in gaps if one < other)
    (pair,) = [pair for pair in pairs if is_region(pair, line.boards[0])]
    return pair


def gives_a_wedge(line):
    board = line.boards[1]
    return any(
        [played(board, WHITE, cell).get(one) for one in beside] == [BLACK, BLACK]
        for cell in moves(board, WHITE)
        for axis in (0, 1)
        if cell[axis] in (0, 7)
        if (beside := [one for one in neighbours(cell) if one[axis] == cell[axis]])
    )


def wins_a_corner(board):
    replies = (played(board, WHITE, cell) for cell in moves(board, WHITE))
    return all(moves(after, BLACK) & moves(board, BLACK) & set(CORNERS) for after in replies)


def fewest(line):
    board = line.boards[0]
    counts = (len(moves(played(board, BLACK, cell), WHITE)) for cell in moves(board, BLACK))
    return len(moves(line.boards[1], WHITE)) == min(counts)


MEETS = {
    "pass": lambda line: line.turns[1] == BLACK,
    "wipeout": lambda line: WHITE not in line.boards[1].values(),
    "win": lambda line: line.lead(CELLS) > 0,
    "parity": lambda line: line.last_in(pair_in(line)) == BLACK and line.lead(CELLS) > 0,
    "corner": lambda line: line.cells[0] in CORNERS,
    "guard": lambda line: not moves(line.boards[1], WHITE) & set(CORNERS),
    "moves": fewest,
    "wall": lambda line: not exposed(line),
    "wedge": lambda line: line.cells[0] in line.wedges(BLACK) and wins_a_corner(line.boards[1]),
    "gap": lambda line: not gives_a_wedge(line),
}
NAMES = {
    "flip": flipped,
    "pass": lambda line: moves(line.boards[1], WHITE),
    "wipeout": lambda line: moves(line.boards[1], WHITE),
    "moves": lambda line: moves(line.boards[1], WHITE),
    "corner": lambda line: set(CORNERS),
    "guard": lambda line: {line.cells[1], *flipped(line, 1)},
    "wall": exposed,
}
"""The squares that the answer to a wrong move must name, besides those of its line."""


def test_every_kind_of_mistake_has_a_lesson():
    assert {THEME_OF[motif] for motif in Motif} <= {lesson.theme for lesson in LESSONS}
    assert [len(lesson.positions) for lesson in LESSONS] == [3] * 8


@pytest.mark.parametrize("lesson", POSITIONS)
def test_only_the_right_move_meets_the_goal_and_each_answer_is_true(lesson):
    goal = lesson.content["goal"]
    assert Othello.after(re.findall("..", lesson.content["game"])).turn == BLACK
    right, *wrong = lines = [PlainLine(line) for line in lesson.lines.values()]
    meets = MEETS.get(goal, lambda line: flipped(line) >= flipped(right))
    assert wrong and [meets(line) for line in lines] == [True] + [False] * len(wrong)
    for plain, line in zip(wrong, list(lesson.lines.values())[1:], strict=True):
        said = english(lesson.fact(line)[0])
        named = set(map(cell_of, re.findall("[a-h][1-8]", said)))
        assert named == {*plain.cells, *NAMES.get(goal, lambda line: ())(plain)}
        assert goal != "guard" or plain.cells[1] in CORNERS
        assert goal != "gap" or plain.cells[1] in plain.wedges(WHITE)
        assert goal != "parity" or said.startswith("White moves last")
        assert goal != "parity" or plain.last_in(pair_in(plain)) == WHITE


@pytest.mark.parametrize(
    "lesson", [p for p in POSITIONS if p.values[0].content["goal"] not in RULES]
)
def test_the_engine_agrees(lesson):
    right, *wrong = lesson.lines.values()
    limits = Limits(depth=10, exact=10)
    scores = {m: analyse(right.start, limits, among=[m]).score for m in right.start.choices}
    assert scores[right.moves[0]] >= max(scores.values()) - 1
    assert all(scores[line.moves[0]] <= scores[right.moves[0]] - 3 for line in wrong)
    for line in (one for one in (right, *wrong) if one.end.turn is None):
        assert line.end.score[BLACK] - line.end.score[WHITE] == scores[line.moves[0]]


async def test_a_disc_that_the_task_calls_framed_is_framed_in_the_solution_too():
    lesson = OthelloLesson(LESSONS[0].positions[0])
    assert "e5 (framed in gold)" in english(lesson.task)
    for step in await lesson.solution(workers=None):
        (shown,) = step.position
        board = Image.open(BytesIO(shown.draw(*shown.arguments))).convert("RGB")
        corner_of_e5 = LEFT + 4 * CELL + 1, TOP + 4 * CELL + 1
        assert board.getpixel(corner_of_e5) == ImageColor.getrgb(GOLD)


@pytest.mark.parametrize("view", ["text", None])
async def test_a_newcomer_goes_through_every_lesson(world, view):
    async def tap(what):
        await world.tap(world.ann, world.private(world.ann), what)
        return world.private(world.ann)

    if view:
        await world.ann.slash(world.channel, "me", view=view)
    await world.ann.slash(world.channel, "learn")
    await tap("Othello")
    first = await tap("First lesson")
    assert "You are Black. **Which move flips e5 (framed in gold)?**" in text(first)
    assert labels(first)[:3] == ["c4", "d3", "f5"] and bool(alt_text(first)) != bool(view)
    wrong = await tap("d3")
    assert "d3 flips d4. It misses e5." in text(wrong) and "f5" not in labels(wrong)
    assert "Row 3: Black on d3" in text(wrong) if view else "Last move d3" in alt_text(wrong)
    assert "has a star" in alt_text(await tap("Show me")) or view
    await tap("Try again")
    for lesson in LESSONS[: 1 if view else None]:
        for content in lesson.positions:
            right, wrong, *_ = (line[:2] for line in content["lines"])
            assert "❌" in text(await tap(wrong))
            await tap("Take it back")
            solved = await tap(right)
            assert "✅" in text(solved)
            if "last lesson" not in text(solved):
                await tap(labels(solved)[0])
    assert view or "That was the last lesson" in text(solved)
