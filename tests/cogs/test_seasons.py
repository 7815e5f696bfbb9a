import re
from contextlib import closing

import pytest
from simcord import UserHandle

from storage import schema
from storage.tables import seasons
from tests.cogs.playing import (
    ann_beats_bob,
    challenge,
    hearts_move,
    play_out,
    sit_down_to_hearts,
    take_turns,
)
from tests.journeys import refusal, text


async def beats(world, winner, loser, times=1):
    for _ in range(times):
        await challenge(world, "othello", winner, loser)
        await take_turns(world, ["f5", "d6", "c3", "d3"], winner, loser)
        await loser.slash(world.channel, "game resign")


async def board(world, **options):
    await world.cat.slash(world.channel, "leaderboard", game="othello", **options)
    return text(world.board())


def ranked(shown):
    return re.findall(r"^(\S+) \*\*(\w+)\*\* · (\d+)", shown, re.MULTILINE)


def places(shown):
    return [entry[:2] for entry in ranked(shown)]


async def next_month(world):
    later = world.bot.clock() + 31 * 86400
    world.bot.clock = lambda: later
    await world.bot.get_cog("Stats")._close_months()


async def test_the_established_come_first(world, monkeypatch):
    monkeypatch.setattr(seasons, "PROVISIONAL_GAMES", 2)
    await beats(world, world.ann, world.bob)
    await beats(world, world.cat, world.bob)
    assert places(await board(world)) == [("`1`", "Bob"), ("`2`", "Ann"), ("`3`", "Cat")]


async def test_people_only_leaves_out_games_with_a_bot(world):
    await beats(world, world.ann, world.bob)
    before = ranked(await board(world))
    await world.ann.slash(world.channel, "othello play")
    for _ in range(2):
        await world.tap(world.ann, world.board(), ":move:")
    await world.ann.slash(world.channel, "game resign")
    after = ranked(await board(world))
    assert after != before
    assert ranked(await board(world, period="this month")) == after
    await world.tap(world.cat, world.board(), "People only")
    assert ranked(text(world.board())) == before
    await world.tap(world.cat, world.board(), "All time")
    assert ranked(text(world.board())) == before and "People only" in text(world.board())


@pytest.mark.postgres_too
async def test_a_month_starts_afresh_and_its_winners_are_kept(world, monkeypatch):
    monkeypatch.setattr(seasons, "PROVISIONAL_GAMES_IN_A_MONTH", 2)
    monkeypatch.setattr(seasons, "RIVALS_IN_A_MONTH", 1)
    await beats(world, world.ann, world.bob, 2)
    await beats(world, world.cat, world.mod)
    podium = ranked(await board(world, period="this month"))[:2]
    assert [entry[:2] for entry in podium] == [("🥇", "Ann"), ("🥈", "Bob")]
    assert "No month has had a winner" in await board(world, period="past winners")

    await next_month(world)
    assert "Nobody is rated" in await board(world, period="this month")
    assert ranked(await board(world, period="past winners")) == podium
    assert len(ranked(await board(world))) == 4
    await world.ann.slash(world.channel, "stats")
    assert "Monthly medals: 🥇×1" in text(world.board())

    await world.bot.sessions.forget(world.ann.id)
    assert places(await board(world, period="past winners")) == [("🥈", "Bob")]


@pytest.mark.postgres_too
async def test_two_people_head_to_head(world):
    await beats(world, world.bob, world.ann, 2)
    await beats(world, world.ann, world.bob)
    await beats(world, world.ann, world.cat)
    await ann_beats_bob(world)
    await world.ann.slash(world.channel, "stats", against=world.bob)
    assert re.findall(r"Ann \*\*(.*)\*\* Bob", text(world.board())) == ["1–0", "1–2"]
    await world.ann.slash(world.channel, "stats", player=world.cat, against=world.bob)
    assert text(world.board()).count("They have not met.") == 2
    assert "two people" in refusal(await world.ann.slash(world.channel, "stats", against=world.ann))


async def test_one_partner_is_no_way_to_a_medal(world, monkeypatch):
    monkeypatch.setattr(seasons, "PROVISIONAL_GAMES_IN_A_MONTH", 1)
    await challenge(world, "othello")
    told = await world.bob.slash(world.channel, "game resign")
    assert "called off" in refusal(told) and "🏆" not in text(world.board())
    assert "**Bob** resigned. The game had not really begun" in text(world.board())
    assert "Nobody is rated" in await board(world)
    await beats(world, world.ann, world.bob)
    assert places(await board(world, period="this month")) == [("`1`", "Ann"), ("`2`", "Bob")]
    assert "3 different people" in text(world.board())


async def test_gains_and_losses_are_shown_once_a_rating_is_established(world, monkeypatch):
    monkeypatch.setattr("bot.sessions.ratings.PROVISIONAL_GAMES", 1)
    await ann_beats_bob(world)
    assert "Ann 1105 (+105) · Bob 895 (−105)" in text(world.board())
    await world.ann.slash(world.channel, "game history")
    assert "**Won (+105)**" in text(world.private(world.ann))


async def test_a_loss_that_costs_nothing_has_no_plus_sign(world, monkeypatch):
    monkeypatch.setattr("bot.sessions.ratings.PROVISIONAL_GAMES", 1)
    monkeypatch.setattr("bot.sessions.ratings._FULL_MEETINGS_A_DAY", -10)
    await ann_beats_bob(world)
    assert "Bob 1000 (±0)" in text(world.board())
    await world.bob.slash(world.channel, "game history")
    assert "**Lost (±0)**" in text(world.private(world.bob))


@pytest.mark.postgres_too
async def test_a_person_against_the_bot(world, monkeypatch):
    monkeypatch.setattr(
        "engines.noughts.solver.choose", lambda view, *_: str(view.board.rindex("-"))
    )
    the_bot = UserHandle(world.env, world.env.backend.bot_user)
    await ann_beats_bob(world)
    for side in "XXO":
        await world.ann.slash(world.channel, "noughts play", level="easy", side=side)
        await play_out(world, world.ann)
    for asked in ({"against": the_bot}, {"player": the_bot}):
        await world.ann.slash(world.channel, "stats", **asked)
        assert "Ann **2–1** " in text(world.board()) and "neither" not in text(world.board())
    await world.ann.slash(world.channel, "stats", player=world.bob, against=the_bot)
    assert "They have not met." in text(world.board())


async def test_leaving_hearts_says_what_it_costs_and_a_moderator_cannot_then_stop_it(world):
    await sit_down_to_hearts(world, world.mod, world.ann, hands=1)
    await world.tap(world.mod, world.board(), "Leave")
    assert "finish last" not in text(world.private(world.mod))
    await world.tap(world.mod, world.private(world.mod), "Cancel")
    await world.tap(world.mod, world.board(), "My hand")
    for person in (world.mod, world.ann) * 3:
        await hearts_move(world, person)
    await world.tap(world.mod, world.board(), "Leave")
    assert "finish last" in text(world.private(world.mod))
    await world.tap(world.mod, world.private(world.mod), ":quit:")
    assert "another moderator" in refusal(await world.mod.slash(world.channel, "game stop"))


def test_an_upgrade_counts_earlier_games_against_people(tmp_path):
    before = [script.stem[4:] for script in schema.migrations()].index("seasons")
    with closing(schema.connect(tmp_path / "old.db")) as db:
        schema.migrate(db, 0, before)
        for game, level, verdict, change in [
            (1, None, "won", 100),
            (2, "easy", "won", 7),
            (3, None, "lost", -20),
            (4, None, "won", None),
        ]:
            db.execute(
                "INSERT INTO games (id, kind, rules_version, options, server_id, home_id,"
                " channel_id, opened_at) VALUES (?, 'othello', 1, '{}', 5, 6, 6, 0)",
                [game],
            )
            db.execute("INSERT INTO participants VALUES (?, 0, 'Ann', 9, NULL)", [game])
            db.execute("INSERT INTO participants VALUES (?, 1, 'Rival', NULL, ?)", [game, level])
            db.execute(
                "INSERT INTO results VALUES (?, 0, 5, 9, 'othello', ?, 1000, ?)",
                [game, verdict, change],
            )
        schema.migrate(db, before)
        found = db.execute("SELECT user_id, 40 * skill, won, lost FROM standings").fetchall()
    assert found == [(9, 1080, 1, 1)]


async def test_the_board_warns_that_a_dropped_game_is_lost_and_then_says_so(world, monkeypatch):
    monkeypatch.setattr("bot.sessions.timing.DROP_SECONDS", 10)
    await world.ann.slash(world.channel, "othello play", level="greedy")
    for _ in range(2):
        assert "for a week" not in text(world.board())
        await world.tap(world.ann, world.board(), ":move:")
    assert "you lose this game if you do not move for a week." in text(world.board())
    await world.wait(340)
    assert "a loss for whoever walked away" in text(world.board())
    assert "Rating: Ann" in text(world.board())
