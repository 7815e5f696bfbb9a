import asyncio
import io
import re
import threading
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.words.text import english
from cogs.othello.coaching import coach, library, review_screens, reviewer
from cogs.othello.coaching.subject import Subject, othello_id
from cogs.othello.position import picture
from engines.othello import review
from engines.othello.analysis import Analysis, NodeBudget
from engines.othello.limits import Limits, SearchResult
from engines.othello.records import Record, read_records
from engines.othello.records.boards import write_position
from engines.othello.rules import Othello
from tests.cogs.playing import challenge, play, play_out, take_turns
from tests.engines.othello.records.test_programs import wthor
from tests.journeys import MENU, alt_text, labels, parts, refusal, text
from tests.journeys import ids as ids_in

WIPEOUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
TIGER = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7"]
ENDGAME = "X-O-" + "X" * 4 + "XOOOOOOX" + "X" * 47 + "- X"
"""Black has b1 and d1, and h8 is out of reach."""


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(depth=4, exact=0))
    looks = (NodeBudget(200, 4, 10**5), NodeBudget(5000, 8, 10**5), NodeBudget(20_000, 8, 10**5))
    monkeypatch.setattr(coach, "BUDGETS", looks)


@pytest.fixture
def tap(world):
    """Tap buttons in turn on a person's latest private message, and give that message."""

    async def taps(person, *buttons):
        for button in buttons:
            await world.tap(person, world.private(person), button)
        return world.private(person)

    return taps


async def analyse(world, person=None, **options):
    await (person or world.ann).slash(world.channel, "othello analyse", **options)
    return world.private(person or world.ann)


async def wipe_out_bob(world):
    await challenge(world, "othello")
    await take_turns(world, WIPEOUT)


def random_game(seed, moves):
    rng, game = Random(seed), Othello()
    while game.choices and len(game.moves) < moves:
        game = game.then(rng.choice(game.choices))
    return game


def test_a_review_gives_each_sides_loss_for_a_move_since_a_total_can_exceed_the_board():
    record = Record(moves=("f5", "d6", "c3", "d3", "c4"))
    losses = zip(record.moves, (40, 1, 30, 2, 20), strict=True)
    moves = [
        review.Assessment(at + 1, at % 2, move, move, 0, loss, True)
        for at, (move, loss) in enumerate(losses)
    ]
    top = english(review_screens.summary(Subject("g1", record), moves, review.BOTH).blocks[0])
    assert "Black lost 30.0 discs a move.\n⚪ White lost 1.5 discs a move." in top
    top = english(review_screens.summary(Subject("g1", record), moves[:1], review.BOTH).blocks[0])
    assert top.endswith("Black lost 40.0 discs a move.")


async def test_a_review_is_about_the_asker_and_is_kept(world, tap, monkeypatch):
    await wipe_out_bob(world)
    await world.tap(world.bob, world.board(), "Review")
    assert "Reviewing move 1 of 9" in str([call.json for call in world.env.http_requests])
    summary = text(world.private(world.bob))
    assert "⚫ **Ann** lost" in summary
    assert re.search(r"⚪ \*\*Bob\*\* lost ~\d+\.\d discs a move", summary)
    assert "**Your worst moves**\n`1` Move 8: ⚪ f5" in summary and ": ⚫" not in summary
    assert re.search(r"f5 lost ~?\d+ discs", summary)
    assert "+64 after move 9" in alt_text(world.private(world.bob))

    monkeypatch.delattr(reviewer, "judge")
    await world.restart()
    page = await tap(world.bob, "Move 8")
    assert "⚪ **Bob** played **f5**" in text(page) and "f5 is crossed out" in alt_text(page)
    assert "Move 9 of 9" in text(await tap(world.bob, "Next"))
    assert text(await tap(world.bob, "Summary")) == summary
    assert "⚪ f5" not in text(await tap(world.bob, "Black's moves"))
    await world.tap(world.cat, world.board(), "Review")
    assert "**The worst moves**" in text(world.private(world.cat))


@pytest.mark.parametrize("view", ["text", None])
async def test_a_mistake_has_its_reason_and_both_lines_can_be_stepped_through(world, tap, view):
    if view:
        await world.ann.slash(world.channel, "me", view=view)
    await world.ann.slash(world.channel, "othello review", transcript="f5 f6 e6 f4 g7")
    page = text(await tap(world.ann, "Move 5"))
    best = re.search(r"\*\*(..)\*\* was better", page)[1]
    line = re.search(r"g7, beside the empty corner h8, lets White take it: (.*?h8)\.", page)[1]
    reply = line.split()[1]
    assert f"not happen after {best}." in page and f"best reply to g7 is {reply}" in page
    assert "After g7 the corner could be taken at once" in page

    assert f"White played **{reply}**" in text(await tap(world.ann, "Follow g7", "Next"))
    await world.restart()
    end = await tap(world.ann, *["Next"] * (len(line.split()) - 2))
    assert "White played **h8**" in text(end)
    assert re.search(r"White (on|has) [^.]*h8", text(end) if view else alt_text(end))
    other = await tap(world.ann, f"Follow {best}", "First")
    assert f"What follows {best}" in text(other) and f"Black played **{best}**" in text(other)
    assert text(await tap(world.ann, "Back to move 5")) == page


async def test_a_mistake_with_no_reason_shows_what_follows_and_claims_nothing(world, tap):
    await world.ann.slash(world.channel, "othello review", transcript=" ".join(WIPEOUT))
    page = text(await tap(world.ann, "Move 8"))
    assert re.search(r"was better\.\s+What follows f5: c5\nWhat follows ..: .. ..", page)


async def test_drawn_moves_are_not_judged(world, tap, monkeypatch):
    monkeypatch.setattr("cogs.othello.cog.random_opening", lambda rng: WIPEOUT[:8])
    await world.ann.slash(world.channel, "othello play", opening="random")
    await play(world, world.ann, "c5")
    await world.tap(world.ann, world.board(), "Review")
    both = text(await tap(world.ann, "Both sides"))
    assert "Neither side made a mistake" in both and "first 8 moves" in both
    assert "Move 9 of 9" in text(await tap(world.ann, "Step through"))


async def test_mistakes_are_retried_as_puzzles_worst_first(world, tap):
    await wipe_out_bob(world)
    await world.tap(world.bob, world.board(), "Review")
    best = review.judge(Record(moves=tuple(WIPEOUT)), 8).best
    assert best not in text(world.private(world.bob))
    asked = await tap(world.bob, "Retry my mistakes")
    assert "You are White. At move 8, White played f5" in text(asked)
    assert best not in text(asked) and "star" not in alt_text(asked)
    again = text(await tap(world.bob, "f5"))
    assert "❌ **f5** loses" in again and "The best reply to f5 is c5" in again
    await world.restart()
    assert "Solved with 1 mistake" in text(await tap(world.bob, best))
    shown = await tap(world.bob, "Next mistake", "Show me")
    assert "At move 8" not in text(shown) and "has a star" in alt_text(shown)


async def test_any_good_move_answers_a_mistake(world, tap):
    """Tournament players choose e3, g5 and g6 in this opening."""
    await world.ann.slash(world.channel, "othello review", transcript="f5 f6 e6 f4 g7")
    await tap(world.ann, "Black's moves", "Retry the mistakes")
    best = review.judge(Record(moves=("f5", "f6", "e6", "f4", "g7")), 5).best
    other = next(move for move in ("e3", "g5", "g6") if move != best)
    shown = text(await tap(world.ann, other))
    assert f"**{other}** is about as good" in shown and "Solved first time" in shown


async def test_a_move_that_saves_most_of_a_mistakes_loss_is_a_better_move(world, tap):
    opening = ("f5", "f6", "e6", "f4")
    choices = Record(moves=opening).end.choices
    losses = {move: review.judge(Record(moves=(*opening, move)), 5).loss for move in choices}
    fair = next(move for move in choices if 2 <= losses[move] < losses["g7"] / 3)
    await world.ann.slash(world.channel, "othello review", transcript="f5 f6 e6 f4 g7")
    await tap(world.ann, "Black's moves", "Retry the mistakes")
    assert "❌ **g7** loses" in text(await tap(world.ann, "g7"))
    shown = text(await tap(world.ann, fair))
    assert f"**{fair}** is much better than g7" in shown and "Solved with 1 mistake" in shown


async def test_reviews_wait_their_turn(world, monkeypatch):
    go, judge = threading.Event(), reviewer.judge
    monkeypatch.setattr(reviewer, "judge", lambda *move: go.wait(30) and judge(*move))
    await wipe_out_bob(world)
    people, board = (world.ann, world.bob, world.cat, world.mod), world.board()
    for person in people:
        world.send_click(person, board, ids_in(board, ":review:")[0])
    for _ in range(3000):
        if waited := "ahead of yours" in str([call.json for call in world.env.http_requests]):
            break
        await asyncio.sleep(0.01)
    go.set()
    await world.env.settle()
    assert waited and all("discs a move" in text(world.private(person)) for person in people)


async def test_a_pasted_game_is_reviewed_or_its_fault_named(world):
    pasted = '[Black "*Dee*"] [White "ann"] 1. F4 D3 {hm} 2. C6'
    await world.ann.slash(world.channel, "othello review", transcript=pasted)
    summary = text(world.private(world.ann))
    assert "Perpendicular" in summary and r"**\*Dee\***" in summary and "You" in summary
    assert "mirrored start" in summary and "I skipped “{hm}”" in summary
    for options, complaint in [
        ({"transcript": "f5d6a1"}, "Move 3, a1, is illegal"),
        ({"transcript": ENDGAME}, "no moves to review"),
        ({}, "Give me a `transcript`"),
        ({"transcript": "f5", "file": ("a.txt", b"f5")}, "not both"),
        ({"file": ("a.png", b"\x89PNG\0\0\0\x81")}, "not a text file"),
        ({"file": ("a.txt", b" " * 200_000)}, "over 128 kB"),
        ({"file": ("a.txt", b"f5d6c3\n" * 101)}, "101 games"),
    ]:
        assert complaint in refusal(
            await world.ann.slash(world.channel, "othello review", **options)
        )


async def test_a_file_of_several_games_offers_a_choice(world, tap):
    games = "".join(f'[Black "P{n}"]\n{random_game(n, 6).transcript}\n' for n in range(30))
    await analyse(world, file=("club.pgn", games.encode("utf-16")))
    await world.restart()
    second_page = await tap(world.ann, "Next")
    options = parts(second_page, MENU)[0]["options"]
    assert options[-1]["label"] == "30. P29 against White"
    await world.pick(world.ann, second_page, "chosen", options[-1]["value"])
    assert f"Move 6 was {random_game(29, 6).last_move}" in text(world.private(world.ann))


@pytest.mark.parametrize(
    "form",
    [
        "{} Weiß am Zug",
        '[Board "{}"]',
        "(;GM[Othello]BO[8 {}];)",
        "(;GM[2]AB[e4][d5][e5][f5]AW[d4])",
    ],
)
async def test_a_board_that_does_not_say_who_is_to_move_gets_two_buttons(world, tap, form):
    board = write_position(Othello.after(["f5"]))[:64]
    for side, moves in ("White", {"d6", "f4", "f6"}), ("Black", {"c3", "c4", "d3"}):
        asked = await analyse(world, game=form.format(board))
        assert "Who is to move?" in text(asked) and labels(asked) == ["Black", "White"]
        await world.restart()
        shown = await tap(world.ann, side)
        assert f"{side} to move" in text(shown) and moves <= set(labels(shown))


async def test_the_moves_after_a_board_may_settle_who_was_to_move(world):
    board = write_position(Othello.after(["f5"]))[:64]
    assert "Black to move" in text(await analyse(world, game=f"{board} d6"))


async def test_a_wthor_file_is_read_or_its_damage_is_named(world):
    saved = wthor([56, 64, 33, 34, 43])
    assert "Tiger opening" in text(await analyse(world, file=("WTH_1999.wtb", saved)))
    result = await world.ann.slash(world.channel, "othello analyse", file=("a.wtb", saved[:-1]))
    assert "WTHOR file is damaged" in refusal(result)


async def test_the_analysis_board_branches_steps_and_returns(world, tap):
    board = await analyse(world, game=" ".join(TIGER[:5]))
    assert "Tiger opening" in text(board) and "Best line:" in text(board)
    scored = re.findall(r"([a-h]\d) ~", alt_text(board))
    assert sorted(scored) == list(Othello.after(TIGER[:5]).choices)
    assert "The game went on with d3" in text(await tap(world.ann, "Back", "Back"))
    await tap(world.ann, "f4", "f6")
    await world.restart()
    assert "Move 4, f4, is in your own line" in text(await tap(world.ann, "Back"))
    assert "Move 5, f6, is in your own line" in text(await tap(world.ann, "Next"))
    assert "Move 3 was c3" in text(await tap(world.ann, "Back to the game"))
    assert "Move 5 was c4" in text(await tap(world.ann, "Last"))


async def test_looking_deeper_goes_further_until_it_is_exact(world, tap):
    def depth(board):
        return int(re.search(r"(\d+) moves? deep", text(board))[1])

    first = depth(await analyse(world))
    assert depth(await tap(world.ann, "Look deeper")) > first
    assert "~" in alt_text(await analyse(world, game=random_game(0, 53).transcript))
    solved = await tap(world.ann, "Look deeper")
    assert "These are exact" in text(solved) and "~" not in alt_text(solved)
    assert not ids_in(solved, ".2")


@pytest.mark.parametrize(
    ("solved", "said"),
    [
        (6, "By my estimate, Black should win by 6 discs"),
        (64, "With perfect play, Black wins by 64"),
    ],
)
async def test_a_result_is_certain_only_if_no_unsolved_move_could_beat_it(
    world, monkeypatch, solved, said
):
    moves = (SearchResult("f5", solved, exact=True), SearchResult("e6", 5.0, exact=False))
    monkeypatch.setattr(coach, "score_moves", lambda *_: Analysis(moves, ("f5",), 4))
    assert said in text(await analyse(world))


async def test_a_board_with_many_moves_offers_a_menu(world):
    games = (random_game(seed, 25) for seed in range(200))
    by_width = {len(game.choices): game for game in games}
    assert len(labels(await analyse(world, game=by_width[15].transcript))) > 15
    wide = by_width[max(by_width)]
    await world.pick(
        world.ann, await analyse(world, game=wide.transcript), ":try:", wide.choices[-1]
    )
    assert f"Move 26, {wide.choices[-1]}," in text(world.private(world.ann))


def test_the_longest_id_fits():
    moves = random_game(0, 60).moves
    game = Subject(f"p{10**13 - 1}-{library.MOST_GAMES - 1}", Record())
    far = replace(game, at=60, variation=moves, effort=2)
    assert len(moves) == 60 and len(othello_id("look", far.place)) < 100
    assert game.moved_to(far.place) == far


@pytest.mark.parametrize(
    "forged",
    [
        "look:s.1.0.a.0",
        "look:s.0.0..9",
        "look:x.0.0..0",
        "look:g1.0.0..0",
        "shared:aa",
        "retry:s:0",
    ],
)
async def test_a_made_up_id_is_refused(world, forged):
    await challenge(world, "othello")
    result = world.send_click(world.cat, await analyse(world, world.cat), f"othello:{forged}")
    await world.env.settle()
    assert "Best line" not in refusal(result)


async def test_a_paste_is_its_owners_alone(world):
    board = await analyse(world, game="f5d6")
    theirs = world.send_click(
        world.bob, await analyse(world, world.bob), ids_in(board, ":look:")[0]
    )
    await world.env.settle()
    assert "no longer have" in refusal(theirs)


@pytest.mark.parametrize("as_board", [False, True])
async def test_a_position_is_played_on_unrated_and_reviewed_from_there(world, tap, as_board):
    position = random_game(0, 55)
    await analyse(world, game=write_position(position) if as_board else position.transcript)
    await world.pick(world.ann, await tap(world.ann, "Play from here"), ":vs:", "greedy")
    assert "⚪ **Ann** to move" in text(world.board()) and "Casual game" in text(world.board())
    await world.restart()
    assert (await world.bot.sessions.get(1)).position.discs == position.discs
    await play_out(world, world.ann)
    await world.tap(world.ann, world.board(), "Review")
    first = "Move 1 of" if as_board else "Move 56 of"
    assert first in text(await tap(world.ann, "Step through"))


@pytest.mark.parametrize("game", ["f5d6c3", ENDGAME])
async def test_a_shared_position_has_no_scores_and_opens_for_anyone(world, game):
    own = alt_text(await analyse(world, game=game))
    await world.tap(world.ann, world.private(world.ann), "Share")
    post = world.board()
    assert "Scores" not in alt_text(post) and game in text(post)
    assert "Shared by **Ann**" in text(post)
    await world.restart()
    await world.tap(world.bob, post, "Analyse")
    assert alt_text(world.private(world.bob)) == own and labels(world.board()) == ["Analyse"]


async def test_an_export_reads_back(world):
    await wipe_out_bob(world)
    await world.tap(world.cat, world.board(), "Export")
    export = world.private(world.cat)
    files = {file.filename: await file.read() for file in export.attachments}
    expected = Record(moves=tuple(WIPEOUT), names=("Ann", "Bob"))
    assert "".join(WIPEOUT) in text(export)
    assert [read_records(files[name].decode()) for name in ("othello.pgn", "othello.ggf")] == [
        [expected]
    ] * 2
    assert Image.open(io.BytesIO(files["othello.gif"])).n_frames == 10


def test_our_own_diagram_reads_back():
    game = Othello.after(TIGER)
    (record,) = read_records(english(picture(game, game.choices[0]).instead).replace("```", "\n"))
    assert (record.end.discs, record.end.turn) == (game.discs, game.turn)


async def test_history_has_the_score_the_transcript_and_the_buttons(world, tap):
    await wipe_out_bob(world)
    await world.bob.slash(world.channel, "game history")
    await world.pick(world.bob, world.private(world.bob), "game:open", "1")
    past = await tap(world.bob, "Last", "Back")
    assert "Black 64, White 0. The 51 empty squares" in text(past) and "".join(WIPEOUT) in text(
        past
    )
    assert "Move 8 was f5. The game went on with c5" in text(await tap(world.bob, "Analyse"))
    await world.tap(world.bob, past, "Review")
    assert "Your worst moves" in text(world.private(world.bob))


async def test_stepping_into_ones_own_live_game_counts_as_help(world, tap):
    await challenge(world, "othello")
    await take_turns(world, TIGER[:3])
    await analyse(world)
    assert "Best line" in text(await tap(world.ann, "d3", "c5"))
    asked = await tap(world.ann, "f6")  # A mirror image of the game.
    assert "rated game" in text(asked) and "had help" not in text(world.board())
    assert "Best line" in text(await tap(world.ann, "Analyse it anyway"))
    assert "Ann had help" in text(world.board())
    await world.bob.slash(world.channel, "othello review", transcript="f5d6c3")
    assert labels(world.private(world.bob)) == ["Review it anyway", "Cancel"]
    assert "Best line" in text(await analyse(world, world.cat, game="f5d6c3"))


async def test_the_text_view_has_the_scores_in_words(world):
    await world.ann.slash(world.channel, "me", view="text")
    board = await analyse(world, game=ENDGAME)
    assert not alt_text(board) and "Row 1: Black on a1" in text(board)
    assert re.search(r"Scores: .*d1 \+\d+", text(board))
