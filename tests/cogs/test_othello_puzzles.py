"""Graded puzzles and the idle review, as a player meets them."""

import re

import pytest

from cogs.othello.puzzle import BestMovePuzzle, OthelloPuzzle
from engines.othello import review
from engines.othello.limits import Limits
from engines.othello.records.boards import write_position
from engines.othello.rules import Othello
from storage.tables.puzzles import NewPuzzle
from tests.cogs.playing import challenge, take_turns
from tests.journeys import alt_text, labels, text

BESIDE_CORNERS = ["d3", "c3", "f5", "f6", "c4", "e3"]
"""Black's b2 and g7 each give a corner away at once, and f4 is the quiet move."""
CONTENT = {"start": write_position(Othello.after(BESIDE_CORNERS)), "best": "f4", "worse": "b2"}


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(depth=6, exact=0))


@pytest.fixture
def tap(world):
    async def taps(*buttons):
        for button in buttons:
            await world.tap(world.ann, world.private(world.ann), button)
        return world.private(world.ann)

    return taps


async def set_a_puzzle(world, monkeypatch, tap, content):
    async def make(workers, grade, seed):
        return NewPuzzle(content, "beside_corner", grade)

    monkeypatch.setattr(OthelloPuzzle, "make", make)
    await world.ann.slash(world.channel, "learn")
    return await tap("Othello", "Puzzles")


async def test_a_wrong_move_gets_its_reason_and_the_answer_stays_hidden(world, monkeypatch, tap):
    asked = await set_a_puzzle(world, monkeypatch, tap, CONTENT)
    assert "You are Black. One move is clearly the best" in text(asked)
    wrong = text(await tap("b2"))
    assert re.search(r"❌ \*\*b2\*\* loses ~\d+ discs. b2.* beside the empty corner a1", wrong)
    assert re.search(r"The best reply to b2 is [a-h]\d", wrong)
    assert "does not happen" not in wrong and "is not beside" not in wrong
    solved = text(await tap("f4"))
    assert "Why not b2?\nb2" in solved and "Beside a corner" in solved
    key = await tap("Solution")
    assert "The move is **f4**. Why not b2?" in text(key) and "f4 has a star" in alt_text(key)
    assert "Black played **f4**" in text(await tap("Next"))
    assert "White played" in text(await tap("Next"))
    assert "What follows b2" in text(await tap("Last"))


@pytest.mark.parametrize("view", ["text", None])
async def test_the_widest_puzzle_fits_a_message(world, monkeypatch, tap, view):
    board = "-" * 9 + "OOOOOO--OXXXXO--OXXXXO--OXXXXO--OXXXXO--OOOOOO" + "-" * 9
    content = {"start": f"{board} X", "best": "h8", "worse": "a4"}
    assert len(BestMovePuzzle(content).start.choices) == 28
    if view:
        await world.ann.slash(world.channel, "me", view=view)
    assert "h8" in labels(await set_a_puzzle(world, monkeypatch, tap, content))
    assert "❌" in text(await tap("a4"))


async def test_a_made_puzzle_has_a_lesson_and_its_stored_form_has_the_same_reason(world):
    new = await OthelloPuzzle.make(world.bot.workers, 800, 1)
    first, *_ = await OthelloPuzzle.load(new.content).solution(world.bot.workers)
    assert OthelloPuzzle.lesson_on(new.theme) and abs(new.grade - 800) < 200
    assert first.position[0].arguments[1] == new.content["best"]
    assert OthelloPuzzle.load(new.content)._key().cause


async def test_a_debrief_is_of_one_persons_moves(world):
    await challenge(world, "othello")
    await take_turns(world, ["f5", "f6", "e6", "f4", "g7", "h8"])
    cog, session = world.bot.get_cog("OthelloCog"), await world.bot.sessions.get(1)
    black, white = [await cog.debrief(session, player) for player in session.seats]
    assert 12 < black.loss < 30 and white.loss < black.loss
    assert black.themes == ["beside_corner"] and "beside_corner" not in white.themes
    assert [(one.content["number"], one.content["worse"]) for one in black.puzzles] == [(5, "g7")]
