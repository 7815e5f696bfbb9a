import json
from dataclasses import asdict

import pytest

from bot.words.languages import ENGLISH
from bot.words.text import english, resolve
from cogs.noughts import brain, words
from cogs.noughts.ratings import rated_board
from cogs.noughts.ultimate.brain import brain as ultimate_brain
from engines.game import IllegalMove
from engines.noughts.board import EMPTY_BOARD
from engines.noughts.learners.memory import CellRating, Measure
from engines.noughts.learners.menace import MenaceRule
from engines.noughts.notation import MoveError, read_move
from engines.noughts.remarks import RemarkKind
from engines.noughts.ultimate.opinions import RatedMove
from engines.noughts.ultimate.rules import Ultimate
from engines.remarks import Remark
from storage.tables.noughts import Progress


def test_every_remark_has_a_sentence_of_its_own_after_being_stored():
    values = {"cell": 8, "move": 4, "mark": "O", "count": 2, "after": "a1, b2, b1"}
    values |= {"played": "b2/a1", "old": 50, "new": 60, "text": "Well played."}
    stored = [json.dumps(asdict(Remark(news, values))) for news in RemarkKind]
    sentences = {english(words.remark(Remark(**json.loads(one)))) for one in stored}
    assert len(sentences) == len(RemarkKind)
    assert "Noted: after a1, b2, b1, playing c3 (bottom right) loses for O." in sentences


def test_every_problem_has_a_sentence_of_its_own():
    faults = [
        IllegalMove(problem, mark="X", text="?", cell="b2", board="a1") for problem in MoveError
    ]
    assert len({english(words.explain(fault)) for fault in faults}) == len(MoveError)


def test_what_was_typed_is_repeated_briefly_and_as_text():
    with pytest.raises(IllegalMove) as refusal:
        read_move("**@everyone**" * 100)
    said = resolve(words.explain(refusal.value), ENGLISH)
    assert "**" not in said and "@everyone" not in said and len(said) < 120


def test_the_ratings_are_described_cell_by_cell():
    ratings = (CellRating(7, 0.999, Measure.WINS), CellRating(8, 0.001, Measure.HUNCH, -0.2))
    assert english(rated_board("XOXXOO---", ratings).alt) == (
        "How it rates each move for X. b3: proved to win, played >99%. "
        "c3: a hunch of −0.20, played <1%."
    )


def test_the_key_says_when_cells_share_their_beads():
    def key(board):
        return english(rated_board(board, MenaceRule().ratings(board)).caption)

    assert "share their beads" in key(EMPTY_BOARD)
    assert "share" not in key("XO-------")


def test_the_curve_is_described_by_its_last_point():
    progress = Progress(5_000_000, 12, 0, ((0, 0, 765),), None, ())
    assert english(brain._curve(progress, 765).alt) == (
        "Learning curve. Games: 5,000,000. Lost: 12. Positions known: 765."
    )


def test_ultimates_learner_names_the_move_that_it_likes_least():
    fine = RatedMove(Ultimate(), 40, ((40, 50), (0, 52)))
    poor = RatedMove(Ultimate.replay([40, 36]), 1, ((1, 31), (4, 60)))
    *_, said, picture = ultimate_brain(5, {}, [fine, poor], "")
    assert english(said) == (
        "In your latest game it finds no fault with **1** of your 2 moves. It likes move 3 least: "
        "it rates your a1/b1 at 31 out of 100, and a1/b2 at 60."
    )
    assert english(picture.alt).endswith("a1/b1: 31; a1/b2: 60.")
