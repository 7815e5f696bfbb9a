"""What each release offered still works, and what it stored can be played on, moved and erased."""

import json
from collections import Counter

import pytest

from cogs.daily import days
from storage import files, schema
from storage.backups import back_up, restore
from storage.sqlite import SqliteDb
from storage.tables import daily, privacy
from tests.cogs.competing import Competition
from tests.cogs.playing import play, play_out_hearts
from tests.databases import contents, file_contents, in_database
from tests.journeys import ids, labels, text
from tests.released.interface import interface
from tests.released.recordings import (
    RELEASES,
    install,
    second_channel,
    skip_slow_chores,
    upgrade,
)

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

CONVERTED = {
    "1.0.0": {"heartbeat", "games.remark", "records.doubt"},
    "1.1.0": {
        *("daily_puzzles", "daily_attempts", "group_solvers"),
        *("group_tables.kind", "group_tables.user_id", "group_tables.puzzle_id"),
    },
}
"""The tables and columns that migrations rewrite. Other tests check what becomes of them."""


def test_there_is_a_release_to_check():
    assert RELEASES


@each_release
async def test_nothing_that_it_offered_has_gone(world, release):
    lines = (release / "interface.txt").read_text().splitlines()
    offered = {line for line in lines if not line.startswith("id ")}  # Button ids may change.
    assert offered - interface(world.bot) == set()


@each_release
async def test_its_live_games_are_finished_after_an_upgrade_and_then_go_to_postgres_and_back(
    world, release, url_of, tmp_path, monkeypatch, request
):
    skip_slow_chores(monkeypatch)
    club = second_channel(world)
    await upgrade(world, release, url_of)
    await finish_first_games(world)
    if release.name != "1.0.0":
        world.channel = club
        buttons = json.loads((release / "buttons.json").read_text())
        await finish_later_games(world, buttons)
        await return_to_puzzles_and_study(world, buttons)
    if release not in RELEASES[:2]:
        await return_to_lobby_and_lessons(world, buttons)

    back_up(world.data_dir, tmp_path / "finished.db", url_of(world.data_dir))
    # Asked for only now, so that the games are still played where there is no PostgreSQL.
    there_and_back(tmp_path / "finished.db", request.getfixturevalue("postgres_url"))


@each_release
def test_an_upgrade_keeps_every_value_that_it_stored(release, tmp_path, url):
    def stored(db):
        return {table: _by_column(db, table, names) for table, names in db.tables().items()}

    install(release, tmp_path, url)
    upgraded = in_database(tmp_path, stored, url=url)
    with files.read_only(release / schema.FILE_NAME) as file:
        recorded = stored(SqliteDb(file))
    changed = {
        f"{table}.{name}" if table in upgraded else table
        for table, columns in recorded.items()
        for name, values in columns.items()
        if upgraded.get(table, {}).get(name) != values
    }
    assert changed == CONVERTED.get(release.name, set())


def _by_column(db, table, names):
    """Each column's values, with the first column's beside them."""
    return {name: Counter(db.rows(f"SELECT {names[0]}, {name} FROM {table}")) for name in names}


@each_release
@pytest.mark.sqlite_only
def test_both_databases_upgrade_it_alike_and_it_goes_from_one_to_the_other(
    release, tmp_path, postgres_url
):
    for url in (None, postgres_url):
        install(release, tmp_path, url)
    assert in_database(tmp_path, contents) == in_database(tmp_path, contents, url=postgres_url)
    there_and_back(tmp_path / schema.FILE_NAME, postgres_url)


def test_the_daily_puzzles_of_1_1_0_are_converted_whole(tmp_path, url):
    recorded = RELEASES[1] / schema.FILE_NAME
    old = file_contents(recorded)
    ((day, puzzles),), ((user_id, *streak),) = old["daily_puzzles"], old["daily_streaks"]
    install(RELEASES[1], tmp_path, url)
    found = in_database(tmp_path, daily.puzzles_of, day, url=url)
    assert {kind: one.content for kind, one in found.items()} == json.loads(puzzles)
    attempt = in_database(tmp_path, daily.attempts_of, user_id, day, url=url)["othello"]
    assert attempt.counts and attempt.moves == ("f8", "c7", "b6", "a5", "a8")
    kept = in_database(tmp_path, daily.streak_of, user_id, url=url)
    assert kept == daily.Streak(*streak, kept_until=days.moment_of(day + 2))


@each_release
def test_its_people_and_its_server_can_be_erased(release, tmp_path, url):
    def rows(query):
        return in_database(tmp_path, lambda db: db.rows(query), url=url)

    def left():
        return str(in_database(tmp_path, contents, url=url))

    install(release, tmp_path, url)
    query = "SELECT DISTINCT user_id, name FROM participants WHERE user_id IS NOT NULL"
    *others, last = sorted(rows(query))
    for user_id, name in others:
        in_database(tmp_path, privacy.forget_person, user_id, url=url)
        after = left()
        assert str(user_id) not in after and name not in after and last[1] in after

    places = rows("SELECT DISTINCT server_id, home_id, channel_id FROM games")
    assert in_database(tmp_path, privacy.erase_some_of_server, places[0][0], url=url)
    after = left()
    assert last[1] not in after and not any(str(one) in after for place in places for one in place)


def there_and_back(database, url):
    """Compared as text, in which 1, 1.0 and True differ."""
    there, back = database.with_name("there"), database.with_name("back")
    expected, told_there, told_back = repr(file_contents(database)), [], []
    restore(there, database, url, told_there.append)
    assert repr(dict(sorted(in_database(there, contents, url=url).items()))) == expected
    back_up(there, there / "backup.db", url, told_back.append)
    restore(back, there / "backup.db")
    assert repr(file_contents(back / schema.FILE_NAME)) == expected
    assert layout(back / schema.FILE_NAME) == layout(database)
    assert told_there[-1] == told_back[-1] == 1


def layout(database):
    with files.read_only(database) as db:
        return sorted(db.execute("SELECT type, name, sql FROM sqlite_schema"))


async def finish_first_games(world):
    def board(game):
        return next(message for message in world.public() if ids(message, f"{game}:"))

    for person, turn in ((world.ann, "**Your turn**"), (world.bob, "Their turn")):
        await person.slash(world.channel, "game mine")
        assert turn in text(world.private(person)).partition("Noughts")[2].splitlines()[1]
    await world.ann.slash(world.channel, "game show", game="noughts")
    await world.ann.click(world.board(), custom_id="noughts:move:2:6:3")
    await play(world, world.bob, 1)
    await play(world, world.ann, 5)
    assert "**Ann** wins across the middle" in text(board("noughts"))

    while ids(board("othello"), ":move:"):
        await world.tap(world.ann, board("othello"), ":move:")
    assert "Rating: Ann" in text(board("othello")) and "`f5" in text(board("othello"))

    for person in (world.ann, world.bob):
        await world.tap(person, board("hearts"), "My hand")
    await play_out_hearts(world, world.ann, world.bob)
    assert "Complex Hearts" in text(board("hearts")) and "Rating: Ann" in text(board("hearts"))

    await world.ann.slash(world.channel, "stats")
    assert "2 won · 0 drawn · 0 lost" in text(world.board())
    await world.ann.slash(world.channel, "noughts brain")
    assert "**2 games**" in text(world.board())
    assert world.bot.servers.settings(world.server.id).turn_seconds == 3600
    world.send_click(world.ann, world.board(), "group:open:1:about:0:0")
    await world.env.settle()
    assert "C₃" in text(world.private(world.ann))


async def finish_later_games(world, buttons):
    cat, mod = world.cat, world.mod

    async def game_of(name):
        with world.as_the_bot():  # Loading a game redraws the lobby, which reads the clock.
            return await world.bot.sessions.get(int(buttons[name].split(":")[2]))

    async def tap(person, name):
        """Tap a recorded button on its game's new board, and give what the board then says."""
        game = await game_of(name)
        if buttons[name] not in ids(match.board(game)):
            world.send_click(person, match.board(game), buttons[name])
            await world.env.settle()
            await world.tap(person, match.board(game), buttons[name].removesuffix(":0"))
        else:
            await person.click(match.board(game), custom_id=buttons[name])
        return text(match.board(await game_of(name)))

    match = Competition(world, [cat, mod])
    assert "**Cat** wins down the left" in await tap(cat, "ultimate")
    assert "Rating: Cat" in await tap(cat, "slow")

    await tap(cat, "hearts for three")
    await play_out_hearts(world, cat)
    assert "Rating: Cat" in text(next(one for one in world.public() if ids(one, "hearts:")))

    if "stepped away" in await tap(mod, "seek"):  # Requests wait for their host since 1.2.0.
        await world.tap(cat, match.board(await game_of("seek")), "I'm here")
    assert "to move" in text(match.board(await game_of("seek")))
    await mod.slash(world.channel, "game resign", game="noughts")

    (game,) = await match.games()
    black, _ = match.seated(game)
    await tap(black, "tournament")
    assert f"🏆 **{black.name}**" in text(await match.final())


async def return_to_puzzles_and_study(world, buttons):
    await world.cat.slash(world.channel, "daily")
    assert "Othello: Solved" in text(world.private(world.cat))
    world.send_click(world.cat, world.private(world.cat), buttons["analysis"])
    await world.env.settle()
    assert ids(world.private(world.cat), "othello:look:p1")
    assert not world.bot.people.settings(world.mod.id).pings


async def return_to_lobby_and_lessons(world, buttons):
    dan = world.dan
    assert sum("Parlour's lobby" in text(one) for one in world.public(world.hall)) == 1
    await dan.slash(world.channel, "learn")
    assert "Puzzle rating" in text(world.private(dan))
    assert "mistake" in text(world.private(dan))
    await world.tap(dan, world.private(dan), "Othello")
    await world.tap(dan, world.private(dan), "Next lesson")
    assert "2 of" in text(world.private(dan))
    world.send_click(dan, world.private(dan), buttons["keypad"])
    await world.env.settle()
    assert "Complete" in labels(world.private(dan))
    world.send_click(dan, world.private(dan), "lobby:game:hearts")
    await world.env.settle()
    assert "Stop" in labels(world.private(dan))
    await dan.slash(world.channel, "hearts brain")
    assert "**0 hands**" not in text(world.board()) and "hand" in text(world.board())
