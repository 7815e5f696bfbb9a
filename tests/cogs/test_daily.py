import asyncio
import json
import re
from datetime import UTC, date, datetime
from functools import cache

import discord
import pytest

from bot.messages.channels import Channels
from cogs.daily import days
from cogs.daily.poster import DailyMessage, Poster
from cogs.daily.stock import Stock
from cogs.groups.puzzle import GroupPuzzle
from cogs.groups.tutor.puzzles import of_order
from cogs.hearts import ending as hearts
from cogs.othello import puzzle as othello
from engines.groups.export import as_text
from engines.groups.options import Difficulty
from engines.puzzle_trees import good_moves
from storage.peers import Claim
from storage.shards import shard_of
from storage.store import Store
from storage.tables import daily, daily_posts
from storage.tables.daily_posts import Post
from storage.tables.puzzles import NewPuzzle
from tests.databases import everything
from tests.engines.groups import referee
from tests.journeys import GALLERY, ids, labels, parts, refusal, text
from tests.solving import solution

HOUR, DAY = 3600, 86400


@cache
def mondays():
    kinds = {"othello": othello, "hearts": hearts}
    return {kind: module.generate(0, 1) for kind, module in kinds.items()} | {
        "group": of_order(5, Difficulty.EASY, 1).content
    }


def solution_to(table):
    (solution,) = referee.completions(GroupPuzzle(table).given)
    return solution.tolist()


def stock(db, day, contents):
    daily.stock(db, day, {kind: NewPuzzle(content) for kind, content in contents.items()})


async def nothing(stock):
    pass


@pytest.fixture
async def club(world, monkeypatch):
    """It is six in the morning, UTC, and the same puzzles are in stock for every day."""
    monkeypatch.setattr(Stock, "keep_up", nothing)
    world.today = days.day_at(world.bot.clock()) + 1
    for day in range(world.today - 1, world.today + 8):
        await world.bot.store.write(stock, day, mondays())
    set_clock(world, 0, 6)
    return world


def set_clock(world, day, hour):
    world.bot.clock = lambda: days.moment_of(world.today + day) + hour * HOUR


async def tap(world, person, what):
    return await world.tap(person, world.private(person), what)


async def begin(world, person, kind):
    await person.slash(world.channel, "daily")
    await tap(world, person, f":{kind}")


async def move(world, person, played):
    (button,) = [one for one in ids(world.private(person), ":tap:") if one.endswith(played)]
    await tap(world, person, button)


async def solve(world, person, kind):
    await begin(world, person, kind)
    for played in solution(mondays()[kind]["tree"]):
        await move(world, person, played)


def bad_moves(kind):
    tree = mondays()[kind]["tree"]
    return [one for one in tree if one not in good_moves(tree)]


async def answer(world, person, typed):
    form = await tap(world, person, "Type")
    await person.submit_modal(form, {"table": typed})
    return text(world.private(person))


async def sweep(world, day, hour):
    set_clock(world, day, hour)
    with world.as_the_bot():
        await world.bot.get_cog("Daily").poster.sweep()
    await world.env.settle()
    return len(world.public())


async def test_nothing_is_made_until_someone_asks_and_then_days_ahead(world, monkeypatch):
    monkeypatch.setattr("cogs.daily.stock.DAYS_AHEAD", 1)
    world.today = date(2030, 1, 7).toordinal()
    set_clock(world, 0, 6)
    maker, store = world.bot.get_cog("Daily").stock, world.bot.store
    await maker.keep_up()
    assert not await store.read(daily.days_stocked)
    first, second = await asyncio.gather(*map(maker.puzzles, [world.today] * 2))
    assert first == second
    await begin(world, world.ann, "othello")
    await begin(world, world.bob, "othello")
    assert labels(world.private(world.ann)) == labels(world.private(world.bob))
    today = days.day_at(world.bot.clock())
    await store.write(stock, today - 8, mondays())
    await maker.keep_up()
    assert sorted(await store.read(daily.days_stocked)) == [today, today + 1]
    assert not world.public()


async def test_a_new_games_puzzle_is_added_to_days_in_stock_but_not_to_past_ones(world):
    world.today = date(2030, 1, 7).toordinal()
    set_clock(world, 0, 6)
    before = {kind: made for kind, made in mondays().items() if kind != "othello"}
    for day in (world.today - 1, world.today):
        await world.bot.store.write(stock, day, before)
    await begin(world, world.ann, "othello")
    assert ids(world.private(world.ann), ":tap:")
    stored = await world.bot.store.read(daily.puzzles_of, world.today)
    assert stored.pop("othello")
    assert {kind: one.content for kind, one in stored.items()} == json.loads(json.dumps(before))
    await tap(world, world.ann, "Today's puzzles")
    await tap(world, world.ann, "Yesterday's solutions")
    tabs = ids(world.private(world.ann), ":solution:")
    assert sorted({tab.split(":")[3] for tab in tabs}) == ["group", "hearts"]


async def test_a_start_does_not_wait_for_the_stock(world, monkeypatch):
    made = []

    async def keep_up(stock):
        made.append(stock)

    monkeypatch.setattr(Stock, "keep_up", keep_up)
    await world.restart()
    assert not made
    await world.wait(615)
    assert len(made) == 1


async def test_all_three_are_solved_and_shared_without_spoilers(club):
    ann, table = club.ann, mondays()["group"]
    await solve(club, ann, "othello")
    assert "You win" in text(club.private(ann))

    await begin(club, ann, "hearts")
    board, wrong = club.private(ann), bad_moves("hearts")[0]
    cards = [one for one in parts(board) if ":0." in one.get("custom_id", "")]
    red = [one["label"] for one in cards if one["style"] == discord.ButtonStyle.danger.value]
    assert red == [one["label"] for one in cards if re.search("[♦♥]", one["label"])] != []
    (button,) = ids(board, f":0.{wrong}")
    for _ in range(2):
        club.send_click(ann, board, button)
        await club.env.settle()
    assert "fails to" in text(club.private(ann)) and "2 tries left" in text(club.private(ann))
    await club.restart()
    set_clock(club, 0, 6)
    await solve(club, ann, "hearts")

    await begin(club, ann, "group")
    assert "3 tries left" in await answer(club, ann, "((( no table")
    assert "((( no table" in str((await tap(club, ann, "Type")).modal)
    order, solution = len(table["labels"]), solution_to(table)
    slips = [
        [clue if clue == right else (right + 1) % order for clue, right in zip(*row, strict=True)]
        for row in zip(table["given"], solution, strict=True)
    ]
    assert "cells are wrong" in await answer(club, ann, as_text(table["labels"], slips))
    assert "Right so far" in await answer(club, ann, as_text(table["labels"], table["given"]))
    assert "Solved" in await answer(club, ann, as_text(table["labels"], solution))

    await tap(club, ann, "Today's puzzles")
    await tap(club, ann, "Share")
    assert text(club.board()).splitlines()[1:] == [
        "**Ann**",
        "🟩 Othello: Solved first time",
        "🟨 Group table: Solved with 1 mistake",
        "🟨 Hearts: Solved with 1 mistake",
        "🔥 A streak of 1 day (best 1)",
    ]
    await club.bot.sessions.forget(ann.id)
    assert str(ann.id) not in str(await club.bot.store.read(everything))


async def test_three_mistakes_or_giving_up_end_a_puzzle_for_good(club):
    await begin(club, club.ann, "othello")
    for played in bad_moves("othello")[:3]:
        await move(club, club.ann, played)
    assert "one mistake too many" in text(club.private(club.ann))
    await begin(club, club.ann, "hearts")
    (key,) = good_moves(mondays()["hearts"]["tree"])
    (button,) = ids(club.private(club.ann), f":0.{key}")
    await tap(club, club.ann, "Give up")
    await tap(club, club.ann, "Give up")
    assert "Solution, step 1 of" in text(club.private(club.ann))
    club.send_click(club.ann, club.private(club.ann), button)
    await club.env.settle()
    await tap(club, club.ann, "Today's puzzles")
    assert text(club.private(club.ann)).count("Not solved") == 2


async def test_a_streak_lasts_until_a_day_is_missed(club):
    streaks = []
    for day in (0, 1, 3):
        set_clock(club, day, 6)
        await solve(club, club.ann, "othello")
        await tap(club, club.ann, "Today's puzzles")
        streaks += re.findall(r"streak of (\d) days? \(best (\d)", text(club.private(club.ann)))
    assert streaks == [("1", "1"), ("2", "2"), ("1", "2")]
    early = club.send_click(club.ann, club.private(club.ann), f"daily:solutions:{club.today + 3}")
    await club.env.settle()
    assert "solutions come out" in refusal(early)
    set_clock(club, 4, 2)
    assert "not today's" in refusal(await tap(club, club.ann, ":hearts"))


async def streak_shown(club, person):
    await person.slash(club.channel, "daily")
    return re.findall(r"streak of (\d)", text(club.private(person)))


@pytest.mark.postgres_too
async def test_a_person_is_asked_their_zone_and_then_keeps_their_own_midnight(club):
    """In winter, 18:30 in New York is 23:30 in UTC, and 19:30 the next day is two dates later."""
    await club.ann.slash(club.channel, "daily")
    assert "where you are" in text(club.private(club.ann))
    await tap(club, club.ann, "America/New_York")
    assert "where you are" not in text(club.private(club.ann))
    for day, hour in ((0, 18.5), (1, 19.5)):
        now = days.moment_of(club.today + day, zone="America/New_York") + hour * HOUR
        club.bot.clock = lambda now=now: now
        await solve(club, club.ann, "othello")
    assert await streak_shown(club, club.ann) == ["2"]


async def test_moving_east_past_a_midnight_costs_no_streak_and_mends_none(club):
    for person in (club.ann, club.bob):
        await solve(club, person, "othello")
    for person, day, hour, expected in ((club.ann, 1, 20, "2"), (club.bob, 2, 1, "1")):
        set_clock(club, day, hour)
        await club.bot.people.change(person.id, zone="Asia/Tokyo")
        await solve(club, person, "othello")
        assert await streak_shown(club, person) == [expected]


async def test_changing_zone_gives_no_second_try_and_no_early_solution(club):
    set_clock(club, 0, 12)
    await begin(club, club.ann, "othello")
    await tap(club, club.ann, "Give up")
    await tap(club, club.ann, "Give up")
    await club.bot.people.change(club.ann.id, zone="Pacific/Kiritimati")
    await club.ann.slash(club.channel, "daily")
    assert "solutions come out" in refusal(await tap(club, club.ann, "Yesterday's solutions"))
    await club.bot.people.change(club.ann.id, zone="America/Denver")
    await begin(club, club.ann, "othello")
    assert not ids(club.private(club.ann), ":tap:")

    set_clock(club, 1, 2)
    await club.bot.people.change(club.bob.id, zone="Europe/Berlin")
    await club.bob.slash(club.channel, "daily")
    await tap(club, club.bob, "Yesterday's solutions")
    await club.bot.people.change(club.bob.id, zone="America/Denver")
    await solve(club, club.bob, "othello")
    assert "Solved with help" in text(club.private(club.bob))


async def test_tomorrows_puzzle_cannot_be_opened_by_its_id(club):
    tomorrow = (await club.bot.store.read(daily.puzzles_of, club.today + 1))["othello"].id
    await club.ann.slash(club.channel, "daily")
    for action in (f"open:{tomorrow}", f"give-up:{tomorrow}", f"step:{tomorrow}:0"):
        asked = club.send_click(club.ann, club.private(club.ann), f"puzzle:{action}")
        await club.env.settle()
        assert "not today's" in refusal(asked)


async def test_everything_can_be_read_in_the_text_view(club):
    await club.bot.people.change(club.ann.id, text_view=True)
    for kind, words in (("othello", "Row 8:"), ("group", "Row e:"), ("hearts", "West:")):
        await begin(club, club.ann, kind)
        assert words in text(club.private(club.ann)) and not parts(club.private(club.ann), GALLERY)


@pytest.mark.postgres_too
async def test_a_server_gets_one_post_a_day_with_its_solvers(club):
    assert "both" in refusal(await club.mod.slash(club.channel, "daily-post", hour=9))
    told = refusal(await club.mod.slash(club.channel, "daily-post", hour=18, zone="Asia/Tokyo"))
    assert "People with no zone of their own get new puzzles at midnight" in told
    assert [await sweep(club, 0, hour) for hour in (8.9, 9, 9.1)] == [0, 1, 1]
    await club.restart()
    assert await sweep(club, 0, 10) == 1
    await club.mod.slash(club.channel, "daily-post", hour=20)

    await solve(club, club.ann, "othello")
    elsewhere, eve = club.other_server()
    home, club.channel = club.channel, elsewhere
    await solve(club, eve, "othello")
    club.channel = home
    assert await sweep(club, 0, 11.5) == 1
    assert "🟩⬜⬜ Ann" in text(club.board()) and "Eve" not in text(club.board())
    await club.tap(club.bob, club.board(), "Yesterday's solutions")
    for title in ("Group table", "Hearts"):
        await tap(club, club.bob, title)
    assert "Solution, step 1 of" in text(club.private(club.bob))

    assert [await sweep(club, 3, hour) for hour in (10, 12, 13)] == [1, 2, 2]
    claim, other = club.bot.claim, 1 - shard_of(club.server.id, 2)
    club.bot.claim = Claim(2, (other,))
    assert await sweep(club, 4, 12) == 2
    club.bot.claim = claim
    await tap(club, club.mod, "Stop posting")
    assert await sweep(club, 4, 12) == 2 and not club.pings()


async def test_a_group_puzzle_names_its_solvers_but_not_those_who_looked(world):
    await world.ann.slash(world.channel, "group puzzle", order=3)
    puzzle = world.board()
    await world.tap(world.bob, puzzle, "Solve")
    for label in ("Hint", "Take the hint"):
        await tap(world, world.bob, label)
    solved = as_text("eab", ((0, 1, 2), (1, 2, 0), (2, 0, 1)))
    for person in (world.bob, world.cat, world.ann):
        await world.tap(person, puzzle, "Solve")
        await answer(world, person, solved)
        await world.wait(1)
    assert "Solved by Cat and Ann." in refusal(await world.tap(world.mod, puzzle, "Solvers"))
    for person, counted in ((world.cat, True), (world.bob, False)):
        await person.slash(world.channel, "stats")
        assert ("Group puzzles solved: 1" in text(world.board())) == counted


@pytest.mark.parametrize(
    ("on", "hour", "expected"),
    [(date(2030, 3, 31), 1, 1), (date(2030, 3, 31), 9, 8), (date(2030, 10, 27), 1, 0)],
)
def test_the_hour_follows_summer_time(on, hour, expected):
    day = on.toordinal()
    due = days.next_post(days.moment_of(day) - 2 * HOUR, hour, "Europe/London", day - 1)
    assert due == datetime(on.year, on.month, on.day, expected, tzinfo=UTC).timestamp()
    assert days.day_at(days.next_post(due, hour, "Europe/London", day), "Europe/London") == day + 1


async def test_a_post_that_fails_is_tried_again(club):
    await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    club.env.inject_error("POST", "/channels/*", status=503)
    assert await sweep(club, 0, 9) == 0
    await club.wait(20)
    assert len(club.public()) == 1 and await sweep(club, 0, 9.2) == 1


@pytest.mark.parametrize("step", ["claim", "post", "store its id"])
@pytest.mark.parametrize("step_took_effect", [False, True])
@pytest.mark.postgres_too
async def test_a_kill_at_any_step_neither_loses_nor_doubles_the_post(club, step, step_took_effect):
    """The simulator ignores nonces, as Discord does after a few minutes."""
    # The simulator's message ids must be later than the bot's clock.
    club.today = club.env.now().toordinal() - 2
    for day in (club.today, club.today + 1):
        await club.bot.store.write(stock, day, mondays())
    set_clock(club, 0, 6)
    await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    steps, real_write, real_post = ["claim", "post", "store its id"], Store.write, Channels.write

    async def take_step(real, *arguments):
        if steps.pop(0) != step:
            return await real(*arguments)
        if step_took_effect:
            await real(*arguments)
        raise Killed

    def write(store, work, *arguments, **more):
        if work is daily_posts.move_on:
            return take_step(real_write, store, work, *arguments)
        return real_write(store, work, *arguments, **more)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Store, "write", write)
        patch.setattr(Channels, "write", lambda *arguments: take_step(real_post, *arguments))
        await sweep(club, 0, 9)
    club.bot.get_cog("Daily").poster = Poster(club.bot, club.bot.get_cog("Daily").stock)
    for hour in (12, 13):
        await sweep(club, 0, hour)
        (post,) = club.public()
    await solve(club, club.ann, "othello")
    assert await sweep(club, 0, 14) == 1 and "Ann" in text(club.board())
    assert club.board().id == post.id and await sweep(club, 1, 9) == 2


async def test_a_lobby_is_not_taken_for_a_post_that_may_have_been_sent(club):
    await club.mod.slash(club.channel, "lobby")
    post = daily_posts.Post(club.server.id, club.channel.id, 9, "UTC", "en-US", due_at=1.7e9)
    message = DailyMessage(club.bot, club.bot.get_cog("Daily").stock, post, maybe_sent=True)
    assert len(club.public()) == 1 and await message.find_id() is None


class Killed(Exception):
    pass


async def test_a_deleted_post_is_not_made_again(club):
    await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    await sweep(club, 0, 9)
    await club.mod.delete(club.board())
    await solve(club, club.ann, "othello")
    assert [await sweep(club, 0, 10), await sweep(club, 1, 9)] == [0, 1]


async def test_nothing_is_posted_while_the_settings_keep_parlour_out(club):
    await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    arcade = club.server.create_text_channel("arcade")
    await club.bot.servers.change(club.server.id, channels=[arcade.id])
    assert await sweep(club, 0, 9) == 0
    told = refusal(await club.mod.slash(club.channel, "daily-post"))
    assert "keeps Parlour out" in told and "next post" not in told
    await club.bot.servers.change(club.server.id, channels=[arcade.id, club.channel.id])
    assert [await sweep(club, day, hour) for day, hour in ((0, 10), (1, 9))] == [0, 1]


async def test_no_solution_is_shown_while_its_puzzle_can_be_finished(club):
    await club.mod.slash(club.channel, "daily-post", hour=0, zone="UTC")
    await begin(club, club.ann, "othello")
    await sweep(club, 1, 0.5)
    early = await club.tap(club.bob, club.board(), "Yesterday's solutions")
    assert "solutions come out" in refusal(early)
    await move(club, club.ann, bad_moves("othello")[0])
    assert "2 tries left" in text(club.private(club.ann))

    set_clock(club, 1, 1)
    assert "not today's" in refusal(await tap(club, club.ann, ":tap:"))
    await club.tap(club.bob, club.board(), "Yesterday's solutions")
    assert "Solution, step 1 of" in text(club.private(club.bob))


async def test_analysing_todays_puzzle_is_asked_about_and_then_does_not_count(club):
    start = mondays()["othello"]["start"]
    for day in (-1, *range(1, 8)):  # Otherwise every day would have this same puzzle.
        await club.bot.store.write(forget_day, club.today + day)
    one_disc_flipped = start.replace("X", "O", 1)
    await club.ann.slash(club.channel, "othello analyse", game=one_disc_flipped)
    assert labels(club.private(club.ann)) == ["Analyse it anyway", "Cancel"]
    await tap(club, club.ann, "Analyse it anyway")
    assert "Best line" in text(club.private(club.ann))
    await club.bob.slash(club.channel, "othello analyse", game=start)
    await tap(club, club.bob, "Cancel")

    for person, result in ((club.ann, "Solved with help"), (club.bob, "Solved first time")):
        await solve(club, person, "othello")
        assert result in text(club.private(person))
    streaks = [await club.bot.store.read(daily.streak_of, one.id) for one in (club.ann, club.bob)]
    assert [(streak.days, streak.solved) for streak in streaks] == [(0, 0), (1, 1)]
    solvers = await club.bot.store.read(daily.solvers, club.server.id, club.today)
    assert [name for name, _ in solvers] == ["Bob"]
    await club.bob.slash(club.channel, "othello analyse", game=start)
    assert "Best line" in text(club.private(club.bob))


async def test_the_tutor_asks_before_it_completes_or_marks_todays_table(club):
    table = mondays()["group"]
    given, solved = (as_text(table["labels"], one) for one in (table["given"], solution_to(table)))
    await club.ann.slash(club.channel, "group complete", table=given)
    await club.bob.slash(club.channel, "group compare", first=given, second="Z5")
    assert not club.public()
    for person, heading in ((club.ann, "one completion"), (club.bob, "they are isomorphic")):
        assert "daily puzzle" in text(club.private(person))
        await tap(club, person, "Show it anyway")
        assert heading in text(club.private(person))
        await begin(club, person, "group")
        assert "Solved with help" in await answer(club, person, solved)
    await club.cat.slash(club.channel, "group show", group="Z5")
    assert "C₅" in text(club.board())


def forget_day(db, day):
    return db.run("DELETE FROM puzzles WHERE day = ?", day)


async def test_solutions_that_are_still_open_further_west_count_as_help_there(club):
    west, eve = club.other_server()
    post = Post(eve.guild.id, west.id, 9, "Pacific/Honolulu", "en-US", due_at=2e9)
    await club.bot.store.write(daily_posts.save, post)
    await club.ann.slash(club.channel, "daily")
    await tap(club, club.ann, "Yesterday's solutions")
    assert "further west" in text(club.private(club.ann))
    assert not await club.bot.store.read(daily.attempts_of, club.ann.id, club.today - 1)
    await tap(club, club.ann, "Show the solutions")
    await tap(club, club.ann, "Hearts")
    assert "Solution, step 1 of" in text(club.private(club.ann))

    club.channel, visitor = west, eve.guild.add_member(club.ann.user)
    await solve(club, visitor, "othello")
    assert "Solved with help" in text(club.private(visitor))


async def test_the_marks_of_the_hearts_seats_have_a_key(club):
    await begin(club, club.ann, "hearts")
    assert "`S` You · `W` West · `N` North · `E` East" in text(club.private(club.ann))


async def test_help_leads_to_the_puzzles(club):
    await club.ann.slash(club.channel, "help")
    await tap(club, club.ann, "Daily puzzles")
    assert "Othello: Not tried" in text(club.private(club.ann))


async def test_a_visitor_cannot_promise_a_post(club, monkeypatch):
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
    asked = await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    assert "only a visitor" in refusal(asked)


async def test_a_servers_erasure_takes_its_post_and_its_solvers(club):
    await club.mod.slash(club.channel, "daily-post", hour=9, zone="UTC")
    await solve(club, club.ann, "othello")
    assert str(club.server.id) in await club.bot.store.read(everything)
    await club.bot.servers.erase(club.server.id)
    left = await club.bot.store.read(everything)
    assert str(club.server.id) not in left and str(club.channel.id) not in left
