import asyncio
import re
from dataclasses import replace
from random import Random

import pytest

from bot.sessions import actions
from bot.workers import Workers, warming
from cogs.noughts.ultimate.game import levels_by
from cogs.noughts.ultimate.learner import SharedLearner
from engines.noughts.notation import cell_name
from engines.noughts.remarks import RemarkKind
from engines.noughts.ultimate import yardstick
from engines.noughts.ultimate.memory import UltimateMemory
from engines.noughts.ultimate.rules import MOVE_NAMES, Ultimate
from engines.noughts.ultimate.yardstick import Uct, play_game
from storage.tables import ultimate
from tests.cogs.playing import challenge, play
from tests.journeys import GALLERY, alt_text, ids, labels, parts, refusal, text

FREE_CHOICE = [1, 9, 4, 36, 7, 63]
"""X takes the top left board, and O then sends X back to it."""

X_WINS = [*FREE_CHOICE, 28, 12, 31, 39, 34, 66, 55, 15, 58, 42, 61]
"""X goes on to take the other two boards down the left."""


@pytest.fixture(scope="module", autouse=True)
def compiled():
    warming.start_warming("noughts").result()


@pytest.fixture(autouse=True)
def short_yardstick(monkeypatch):
    monkeypatch.setattr(yardstick, "GAMES", 20)


async def tap_out(world, moves):
    for turn, move in enumerate(moves):
        person = (world.ann, world.bob)[turn % 2]
        if not ids(world.board(), ":move:"):
            await world.tap(person, world.board(), cell_name(move // 9))
        await play(world, person, MOVE_NAMES[move])


async def play_the_bot(world, person, **options):
    await person.slash(world.channel, "noughts play", board="ultimate", **options)
    while offered := ids(world.board(), ":move:") or ids(world.board(), ":board:"):
        await person.click(world.board(), custom_id=offered[0])


async def brain(world, person, channel=None):
    await person.slash(channel or world.channel, "noughts brain", board="ultimate")
    return world.board(channel)


async def test_two_people_play_a_game_with_its_own_ratings_which_teaches_the_learner(world):
    await challenge(world, board="ultimate")
    await tap_out(world, X_WINS)
    board = world.board()
    assert "**Ann** wins down the left" in text(board) and "Rating: Ann" in text(board)
    assert "Boards won by X: a1, a2, a3." in alt_text(board)
    assert re.search(r"🧠 The Learner: “I now think (more|less) of move", text(board))
    assert labels(board)[0] == "Rematch" and labels(board)[-1] == "Learn"

    await world.restart()
    await world.wait(20)
    page = await brain(world, world.ann)
    assert "**1 game**. From this server: 1. From you: 1." in text(page)
    assert "of your 9 moves" in text(page)
    assert re.search(r"After 1 game its rating was measured at \*\*\d+", text(page))
    assert "From you: 0." in text(await brain(world, world.cat))
    channel, eve = world.other_server()
    assert "**1 game**. From this server: 0." in text(await brain(world, eve, channel))

    await world.ann.slash(world.channel, "noughts brain")
    assert "Ultimate" in text(world.board())
    await world.bob.slash(world.channel, "noughts brain", board="classic")
    assert "**0 games**" in text(world.board())
    await world.ann.slash(world.channel, "stats")
    assert "**Ultimate**" in text(world.board())
    assert "Noughts and crosses" not in text(world.board())
    await world.ann.slash(world.channel, "game history")
    await world.pick(world.ann, world.private(world.ann), "game:open", "1")
    assert "Nine small boards" in alt_text(world.private(world.ann))


async def test_a_free_choice_takes_two_taps_and_the_first_can_be_taken_back(world):
    await challenge(world, board="ultimate")
    await tap_out(world, FREE_CHOICE)
    assert "**Ann** may play in any open board" in text(world.board())
    assert labels(world.board()) == ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    assert len(ids(world.board(), ":board:")) == 8
    assert "not your turn" in refusal(await world.tap(world.bob, world.board(), "b2"))

    await world.tap(world.ann, world.board(), "b2")
    assert "to move in board b2 (centre)" in text(world.board())
    assert labels(world.board()) == ["O", *"·" * 8, "Another board"]
    await world.tap(world.ann, world.board(), "Another board")
    await world.tap(world.ann, world.board(), "c3")
    await world.restart()
    await play(world, world.ann, "c3c1")
    assert "**Bob** to move in board c1 (top right)" in text(world.board())


async def test_a_typed_cell_goes_in_the_board_that_was_tapped(world):
    await challenge(world, board="ultimate")
    await tap_out(world, FREE_CHOICE)
    assert "board" in refusal(await world.ann.slash(world.channel, "game move", move="c1"))
    await world.tap(world.ann, world.board(), "c3")
    await world.ann.slash(world.channel, "game move", move="c1")
    assert (await world.bot.sessions.get(1)).moves[-1] == (0, "c3c1")


@pytest.mark.parametrize(("level", "helped"), [("easy", True), ("medium", False)])
async def test_the_advice_after_a_win_is_true(world, monkeypatch, level, helped):
    async def as_scripted(game, turn):
        return MOVE_NAMES[X_WINS[len(turn.view.moves)]]

    monkeypatch.setattr(type(world.bot.sessions.games["ultimate"]), "choose", as_scripted)
    await world.ann.slash(world.channel, "noughts play", board="ultimate", level=level, side="X")
    if helped:
        await world.bot.sessions.apply(1, lambda now: actions.accept_help(now, world.ann.id))
    for move in X_WINS[::2]:
        await world.ann.slash(world.channel, "game move", move=MOVE_NAMES[move])
    said = text(world.board())
    assert "💡" in said and ("No bot here is stronger" in said) is not helped
    assert "/lobby" not in said, "Only managers have that command"


async def test_the_brain_tells_nobody_of_mistakes_in_a_live_game_between_people(world):
    await world.bot.store.write(ultimate.advance, replace(UltimateMemory.blank(), games=1))
    await world.restart()
    await challenge(world, board="ultimate")
    await tap_out(world, FREE_CHOICE)
    assert "Finish a game" in text(await brain(world, world.ann))
    await world.cat.slash(world.channel, "noughts play", board="ultimate", rated=False)
    await world.cat.slash(world.channel, "game move", move="b2/a1")
    assert "of your 1 move" in text(await brain(world, world.cat))
    await world.mod.slash(world.channel, "noughts play", board="ultimate")
    await world.mod.slash(world.channel, "game move", move="b2/a1")
    assert "Finish a game" in text(await brain(world, world.mod))


async def test_it_can_be_played_in_the_text_view_by_typing(world):
    await world.ann.slash(world.channel, "me", view="text")
    await world.ann.slash(world.channel, "noughts play", board="ultimate")
    assert "All nine boards are empty" in text(world.board())
    assert "like b2/c1" in refusal(await world.ann.slash(world.channel, "game move", move="c1"))
    await world.ann.slash(world.channel, "game move", move="B2, top right")
    board = world.board()
    assert not parts(board, GALLERY)
    assert "Board b2: X has c1; O has none." in text(board)
    sent_to = re.search(r"played c1 in board b2\..* played (..) in board c1", text(board))[1]
    assert f"to move in board {sent_to}" in text(board)
    assert labels(board)[8].startswith("c3")
    offered = await world.ann.autocomplete(world.channel, "game move", "move", "a")
    assert f"{sent_to}/a2" in [choice["value"] for choice in offered]


async def test_a_past_self_can_be_played_and_its_games_teach_the_learner_of_today(world):
    await play_the_bot(world, world.ann, age=0, side="O")
    assert "The Learner after 0 games" in text(world.board())
    assert (await world.bot.store.read(ultimate.memory)).games == 1
    learner = world.bot.sessions.games["ultimate"].learner
    assert (await learner.player(0)).to_bytes() == UltimateMemory.blank().player.to_bytes()


@pytest.mark.postgres_too
async def test_beating_it_earns_a_place_in_that_servers_list(world, monkeypatch):
    async def scripted(turn):
        return MOVE_NAMES[X_WINS[len(turn.view.moves)]]

    monkeypatch.setattr(world.bot.sessions.games["ultimate"], "choose", scripted)
    for person in (world.ann, world.bob):
        await person.slash(world.channel, "noughts play", board="ultimate")
        for move in X_WINS[::2]:
            await person.slash(world.channel, "game move", move=MOVE_NAMES[move])
    page = text(await brain(world, world.cat))
    assert "1. **Bob** beat it when it had learned from 1 game\n2. **Ann**" in page
    channel, eve = world.other_server()
    assert "Bob" not in text(await brain(world, eve, channel))


async def test_the_learners_rating_anchor_follows_the_yardstick(world):
    await world.bot.store.write(ultimate.measured, 0, 400)
    await world.wait(10)
    assert world.bot.sessions.games["ultimate"].levels["learner"].skill == 35
    levels = levels_by({0: 25, 10: 100, 20: 200, 50: None})
    skills = [levels[level].skill for level in ("learner-0", "learner-10", "learner")]
    assert skills == [15, 25, 30]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"level": "perfect"}, "no `perfect` level"),
        ({"level": "rookie"}, "no `rookie` level"),
        ({"age": 100}, "only age 0."),
        ({"age": 0, "level": "easy"}, "Leave out the other opponent"),
    ],
)
async def test_an_opponent_that_ultimate_lacks_is_refused(world, options, reason):
    asked = await world.ann.slash(world.channel, "noughts play", board="ultimate", **options)
    assert reason in refusal(asked)


async def test_help_teaches_it_with_a_picture_and_starts_a_game(world):
    await world.ann.slash(world.channel, "help")
    await world.tap(world.ann, world.private(world.ann), "help:page:ultimate")
    assert "an arrow" in alt_text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "ultimate:start-new")
    assert "Pick the board first" in text(world.board())


@pytest.fixture
def learners(store):
    """Two, as in two processes, or before and after a kill."""
    workers = Workers()
    yield SharedLearner(store, workers), SharedLearner(store, workers)
    workers.close()


def random_games(count):
    rng = Random(1)
    return [play_game(Uct(0), Uct(0), rng) for _ in range(count)]


async def assert_learned_once_each(store, games):
    expected = UltimateMemory.blank()
    for game in games:
        expected = expected.having_learned(game)
    stored = await store.read(ultimate.memory)
    assert stored.games == len(games)
    assert stored.player.to_bytes() == expected.player.to_bytes()
    assert stored.draft.to_bytes() == expected.draft.to_bytes()
    assert await store.read(ultimate.next_in_backlog) is None


async def test_games_that_end_together_are_each_learned_once(store, learners):
    games = random_games(10)
    lessons = [await learners[at % 2].lesson(game) for at, game in enumerate(games)]
    remarks = [await store.write(lesson.save) for lesson in lessons]
    assert [remark.kind == RemarkKind.WILL_STUDY for remark in remarks] == [False] + [True] * 9
    # Neither is told what was saved, as if both had been killed just after the commit.
    await asyncio.gather(*(learner.catch_up() for learner in learners))
    await assert_learned_once_each(store, games)
    assert list(await store.read(ultimate.stages)) == [0, 1, 2, 5, 10]


async def test_a_game_whose_result_is_not_stored_is_not_learned(store, learners):
    lost, kept = random_games(2)
    lesson = await learners[0].lesson(lost)

    def cut_off(db):
        lesson.save(db)
        raise OSError

    with pytest.raises(OSError):
        await store.write(cut_off)
    await store.write((await learners[0].lesson(kept)).save)
    await assert_learned_once_each(store, [kept])


async def test_the_yardstick_never_feeds_it(store, learners):
    await store.write((await learners[0].lesson(Ultimate.replay(X_WINS))).save)
    await learners[1].be_measured()
    assert all((await store.read(ultimate.stages)).values())
    await assert_learned_once_each(store, [Ultimate.replay(X_WINS)])


async def test_another_process_plays_with_a_lesson_after_its_next_sweep(store, learners):
    teacher, other = learners
    blank = (await other.player()).to_bytes()
    lesson = await teacher.lesson(Ultimate.replay(X_WINS))
    await store.write(lesson.save)
    lesson.saved()
    await other.catch_up()
    assert (await other.player()).to_bytes() == (await teacher.player()).to_bytes() != blank
