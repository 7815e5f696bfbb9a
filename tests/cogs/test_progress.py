"""Reviews in idle time, what `/stats` makes of them, and the suggestion at a game's end."""

import asyncio
import re
from dataclasses import replace
from random import Random

import pytest

from cogs.play.declaration import Debrief
from cogs.play.game_cog import game_cogs
from cogs.stats import debriefing
from engines.noughts import solver
from engines.othello.rules import BLACK, WHITE
from storage.tables import debriefs, learning, privacy
from storage.tables.puzzles import NewPuzzle
from tests.cogs.competing import WIPEOUT, Competition
from tests.cogs.playing import (
    challenge,
    play,
    play_out,
    play_out_hearts,
    sit_down_to_hearts,
    take_turns,
)
from tests.cogs.test_othello import find_game, start_from
from tests.journeys import GALLERY, ids, labels, parts, text

OLDEST = debriefing._OLDEST_SECONDS
SUGGESTIONS = {"Harder", "Easier", "Younger Learner", "Try Ultimate"}


@pytest.fixture
def reviewing(world, monkeypatch):
    monkeypatch.setattr(debriefing, "_OLDEST_SECONDS", OLDEST)


@pytest.fixture
def asked(world, reviewing, monkeypatch):
    """Each game and person that was reviewed. The loss is ten times the game's number."""
    calls = []

    async def debrief(cog, session, player):
        calls.append((session.id, player.name))
        theme = "wall" if session.id > 1 else "wedge"
        return Debrief(
            10 * session.id, [theme, "unknown", "unknown"], [NewPuzzle({"game": session.id})]
        )

    for kind in ("othello", "hearts"):
        cog = type(game_cogs(world.bot)[kind])
        monkeypatch.setattr(cog, "debrief", debrief)
    return calls


async def ann_wipes_out_bob(world):
    await challenge(world, "othello")
    await take_turns(world, WIPEOUT)


async def mistakes_of(world, person):
    return len((await world.bot.store.read(learning.progress_of, person.id, "othello")).mistakes)


@pytest.mark.postgres_too
async def test_each_person_in_an_ended_game_is_reviewed_once(world, asked):
    await challenge(world, "othello")
    await take_turns(world, WIPEOUT[:-1])
    await world.wait(20)
    assert asked == []
    await play(world, world.ann, WIPEOUT[-1])
    for _ in range(2):
        await world.wait(20)
        await world.restart()
    assert sorted(asked) == [(1, "Ann"), (1, "Bob")]
    assert await mistakes_of(world, world.ann) == 1
    export = await privacy.export_person(world.bot.store, world.ann.id)
    assert export["results"][0]["loss"] == 10


@pytest.mark.postgres_too
async def test_stats_show_the_trend_to_its_owner_alone(world, asked):
    for _ in range(3):
        await ann_wipes_out_bob(world)
        await world.wait(60)
    await world.ann.slash(world.channel, "stats")
    assert "per game: **20.0** lately" in text(world.board())
    assert len(parts(world.board(), GALLERY)) == 2
    assert "mistake: **Walls**" in text(world.board())
    await world.tap(world.ann, world.board(), "Take its lesson")
    assert "Walls" in text(world.private(world.ann))
    await world.bob.slash(world.channel, "stats", player=world.ann)
    assert "lately" not in text(world.board())


async def test_a_review_that_was_cut_short_is_done_again(world, asked, monkeypatch):
    async def killed(cog, session, player):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(type(game_cogs(world.bot)["othello"]), "debrief", killed)
        await ann_wipes_out_bob(world)
        await world.wait(20)
    await world.restart()
    await world.wait(20)
    assert len(asked) == 2


async def test_a_game_that_cannot_be_reviewed_is_skipped(
    world, asked, monkeypatch, expected_errors
):
    async def broken(cog, session, player):
        asked.append(player.name)
        raise ValueError

    expected_errors.append("could not be reviewed")
    monkeypatch.setattr(type(game_cogs(world.bot)["othello"]), "debrief", broken)
    await ann_wipes_out_bob(world)
    await world.wait(60)
    assert sorted(asked) == ["Ann", "Bob"]


@pytest.mark.postgres_too
async def test_a_late_review_stores_nothing_twice_or_about_someone_erased(world):
    await ann_wipes_out_bob(world)
    store = world.bot.store
    ann = debriefs.Unreviewed(1, 0, world.ann.id, "othello")
    bob = replace(ann, participant=1, user_id=world.bob.id)
    await world.bob.slash(world.channel, "forget-me")
    await world.tap(world.bob, world.private(world.bob), "erase")
    for number, result in enumerate((ann, ann, bob)):
        await store.write(debriefs.save, result, 0.0, 1.0, [], [NewPuzzle({"try": number})])
    assert await mistakes_of(world, world.ann) == 1
    assert not await store.read(privacy.holds_anything_on, world.bob.id)


@pytest.mark.postgres_too
async def test_a_table_is_not_reviewed_while_another_plays_its_deals(world, asked):
    night = await Competition.start(world, 8, "hearts", rounds=1, hands=1)
    first, second = await night.games()
    await night.hurry_hearts(first)
    await world.wait(20)
    assert asked == []
    await night.hurry_hearts(second)
    await world.wait(20)
    assert len(set(asked)) == len(asked) == 8


async def test_old_games_are_left_alone(world, asked, monkeypatch):
    monkeypatch.setattr(debriefing, "_OLDEST_SECONDS", 0)
    await ann_wipes_out_bob(world)
    await world.wait(20)
    assert asked == []


@pytest.mark.usefixtures("reviewing")
async def test_the_real_reviews_of_both_games_reach_stats(world):
    await ann_wipes_out_bob(world)
    await sit_down_to_hearts(world, world.bob, hands=2)
    await play_out_hearts(world, world.bob)
    assert len(suggestions(world.board())) == 1
    await world.wait(20)
    await world.bob.slash(world.channel, "stats")
    assert "Needless points per hand: " in text(world.board())
    # Bob lost 64–0 from an even start.
    assert float(re.search(r"per game: \*\*([\d.]+)", text(world.board()))[1]) >= 60


def suggestions(board):
    """Every suggestion on a board, whether it is a button or a line."""
    said = [line for line in text(board).splitlines() if line.startswith("💡")]
    return [*SUGGESTIONS.intersection(labels(board)), *said]


@pytest.mark.parametrize(
    ("level", "margins", "suggested", "then"),
    [
        ("3", range(-64, -19), "Easier", "2"),
        ("2", range(-64, -19), "Easier", "1"),
        ("1", range(-64, -19), "Review", None),
        ("3", range(-10, 0), "Review", None),
        ("3", range(1, 65), "Harder", "4"),
        ("8", range(1, 65), "Review", None),
    ],
)
async def test_othello_ends_with_one_suggestion(
    world, monkeypatch, level, margins, suggested, then
):
    def is_wanted(game):
        end = game.empties == 1 and game.turn == BLACK and game.then(game.choices[0])
        return end and end.score[BLACK] - end.score[WHITE] in margins

    await start_from(world, monkeypatch, find_game(is_wanted).moves, level=level)
    await play_out(world, world.ann)
    (only,) = suggestions(world.board())
    assert suggested in only and ids(world.board(), "learn:start:othello")
    if then:
        await world.tap(world.ann, world.board(), suggested)
        assert (await world.bot.sessions.get(2)).level == then


async def test_people_who_play_each_other_get_no_suggestion(world):
    await ann_wipes_out_bob(world)
    assert suggestions(world.board()) == [] and "Learn" in labels(world.board())


@pytest.mark.postgres_too
async def test_a_run_of_draws_leads_to_a_younger_learner_and_then_to_ultimate(world, monkeypatch):
    async def perfectly(game, turn):
        return solver.choose(turn.view, "perfect", turn.rng)

    monkeypatch.setattr(type(game_cogs(world.bot)["noughts"].game), "choose", perfectly)
    await world.ann.slash(world.channel, "noughts play")
    steps = ("two threats", "two threats", "Younger Learner", "Try Ultimate")
    for number, suggested in enumerate(steps, 1):
        while not (game := await world.bot.sessions.get(number)).ending:
            await play(world, world.ann, solver.choose(game.position, "perfect", Random(1)))
        (only,) = suggestions(world.board())
        assert suggested in only
        await world.wait(30)
        await world.tap(world.ann, world.board(), only if only in SUGGESTIONS else "Rematch")
    assert game.level == "learner-0"
    assert (await world.bot.sessions.get(5)).game.name == "ultimate"
