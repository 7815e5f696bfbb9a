"""Nobody loses a game, a rating or a secret through the bot's fault."""

import dataclasses
import sqlite3
from contextlib import closing

import pytest

from bot.sessions import actions
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from engines.hearts.rules import Hearts
from storage import schema
from storage.errors import StorageError
from storage.shards import Shard
from storage.tables import application, servers
from storage.tables.games import Place
from tests.cogs.playing import challenge, play, play_out, sit_down_to_hearts, take_turns
from tests.databases import everything
from tests.journeys import GALLERY, ids, labels, parts, refusal, text

DAY = 86400


def sql(world, statement, *values):
    return world.bot.store.write(lambda db: db.run(statement, *values))


async def test_a_move_counts_although_its_answer_never_gets_through(world):
    await challenge(world)
    world.env.inject_error("POST", "/interactions/*", status=503)
    result = await play(world, world.ann, 4)
    assert not result.acknowledged and "X" in labels(world.board())
    world.env.backend.interactions.clear()


async def test_a_clock_does_not_run_while_the_board_is_behind(world):
    await world.bot.servers.change(world.server.id, turn_seconds=60)
    await challenge(world)
    world.env.inject_error("POST", "/interactions/*", status=503)
    world.env.inject_error("PATCH", "*", status=503, times=3)
    await play(world, world.ann, 4)
    world.env.backend.interactions.clear()
    await world.wait(150)
    assert "X" not in labels(world.board())
    await world.wait(60)
    assert "**Bob** to move" in text(world.board())
    await world.wait(60)
    assert "**Bob** ran out of time" in text(world.board())


async def test_a_servers_outage_stops_its_clocks(world):
    await challenge(world)
    backend = world.env.backend
    backend.emit("GUILD_DELETE", {"id": str(world.server.id), "unavailable": True})
    await world.wait(600)
    assert "**Ann** to move" in text(world.board())
    world.bot.dispatch("guild_available", world.bot.get_guild(world.server.id))
    await world.wait(20)
    assert f"<t:{world.env.now().timestamp() + 290:.0f}:R>" in text(world.board())
    await world.wait(310)
    assert "**Ann** ran out of time" in text(world.board())


async def test_a_missing_server_is_erased_only_once_discord_confirms_it(world):
    await challenge(world)
    long_ago = world.env.now().timestamp() - 31 * DAY
    await world.bot.store.write(servers.went_missing, [world.server.id], long_ago)
    departures = world.bot.get_cog("Departures")
    for status, code in [(200, 0), (503, 0), (404, 10004)]:
        assert "Ann" in await world.bot.store.read(everything)
        if status != 200:
            world.env.inject_error("GET", "/guilds/*", status=status, code=code)
        with world.env.time_context():
            await departures.erase_expired()
    assert "Ann" not in await world.bot.store.read(everything)
    assert await world.bot.store.read(servers.in_shard, Shard(0, 1)) == {}


async def test_a_server_whose_return_could_not_be_saved_is_not_erased(world):
    await challenge(world)
    long_ago = world.env.now().timestamp() - 31 * DAY
    await world.bot.store.write(servers.removed, world.server.id, long_ago)
    with world.env.time_context():
        await world.bot.get_cog("Departures").erase_expired()
    assert "Ann" in await world.bot.store.read(everything)


def test_another_applications_token_is_refused_unless_the_host_insists(db):
    application.claim(db, 1, replacing=False)
    with pytest.raises(StorageError, match=r"application 2's.*application 1.*--new-application"):
        application.claim(db, 2, replacing=False)
    application.claim(db, 2, replacing=True)
    application.claim(db, 2, replacing=False)


@pytest.mark.sqlite_only
async def test_health_stays_bad_while_a_heartbeat_fits_and_a_move_does_not(world, expected_errors):
    expected_errors.append("database or disk is full")
    await challenge(world)
    await sql(world, "CREATE TABLE filler (bytes)")
    grow = "BEGIN INSERT INTO filler VALUES (zeroblob(1e6)); END"
    await sql(world, f"CREATE TRIGGER grow BEFORE INSERT ON events {grow}")
    await world.bot.store.read(lambda db: db.rows("PRAGMA max_page_count = 1"))
    assert "clocks are stopped" in refusal(await play(world, world.ann, 4))
    for seconds in (0, 400):
        await world.wait(seconds)
        assert world.bot.trouble() == "the database cannot be written"
    await sql(world, "DROP TRIGGER grow")
    await world.bot.store.read(lambda db: db.rows("PRAGMA max_page_count = 100000"))
    await world.wait(280)
    assert world.bot.trouble() is None and "**Ann** to move" in text(world.board())


async def test_my_hand_works_with_the_hosts_clock_an_hour_fast(world):
    clock = world.bot.clock
    world.bot.clock = lambda: clock() + 3600
    await sit_down_to_hearts(world, world.ann)
    assert ids(world.private(world.ann), ":card:")


@pytest.mark.postgres_too
async def test_a_game_set_aside_by_a_bug_goes_on_once_it_is_mended(world, expected_errors):
    expected_errors.append("Game 1 cannot be replayed")
    await challenge(world)
    await take_turns(world, [4])
    with pytest.MonkeyPatch.context() as bug:
        bug.setattr(Session, "replay", lambda *_: {}["bug"])
        await world.restart()
        assert "can no longer be opened" in refusal(await play(world, world.bob, 0))
        await world.wait(400)
    await world.restart()
    await take_turns(world, [0, 2, 1, 6], world.bob, world.ann)
    assert "**Ann** wins" in text(world.board()) and "Rating" in text(world.board())


async def test_an_old_reset_button_does_not_reach_a_newer_rookie(world):
    async def train_and_ask():
        await world.ann.slash(world.channel, "noughts play", level="rookie")
        await play_out(world, world.ann)
        await world.mod.slash(world.channel, "noughts rookie")
        return world.private(world.mod)

    old, new = await train_and_ask(), await train_and_ask()
    await world.tap(world.mod, new, "Cancel")
    assert not ids(world.private(world.mod))
    await world.tap(world.mod, old, "wipe")
    rookie = await world.bot.get_cog("NoughtsCog").game.learners.get(world.server.id)
    assert rookie.memory.positions_known


async def test_an_old_erase_button_offers_a_new_copy_first(world):
    await world.ann.slash(world.channel, "forget-me")
    old = world.private(world.ann)
    await world.wait(1000)
    await challenge(world)
    await world.tap(world.ann, old, "Erase my data")
    assert "out of date" in text(world.private(world.ann))
    assert "**Ann** to move" in text(world.board())


async def test_an_old_erase_button_is_no_way_round_the_limit_on_copies(world):
    await world.ann.slash(world.channel, "forget-me")
    old = world.private(world.ann)
    await world.wait(1000)
    answers = [refusal(await world.tap(world.ann, old, "Erase my data")) for _ in range(13)]
    assert "out of date" in answers[0] and "a lot of hard work" in answers[-1]


@pytest.mark.sqlite_only
async def test_forgetting_during_a_backup_tells_the_truth_and_scrubs_afterwards(world):
    def on_disk():
        return any(b"Ann" in file.read_bytes() for file in world.data_dir.glob("parlour.db*"))

    await challenge(world)
    with closing(sqlite3.connect(world.data_dir / schema.FILE_NAME)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()
        await world.ann.slash(world.channel, "forget-me")
        await world.tap(world.ann, world.private(world.ann), "Erase my data")
        assert "making a backup" in text(world.private(world.ann)) and on_disk()
    await world.wait(20)
    assert not on_disk()


async def test_an_old_board_cannot_move_in_a_new_game_after_the_database_is_lost(world):
    await world.ann.slash(world.channel, "noughts play")
    old = world.board()
    world.data_dir /= "afresh"
    await world.restart()
    await world.ann.slash(world.channel, "noughts play")
    assert ids(world.board()) == ids(old)
    assert "no longer be opened" in refusal(await play(world, world.ann, 4, board=old))
    assert labels(world.board()) == ["·"] * 9


async def test_the_first_help_in_a_rated_game_asks_and_only_for_that_move(world):
    await world.ann.slash(world.channel, "othello play", level="greedy")
    assert "Rated game" in text(world.board())
    await play(world, world.ann, "f5")
    await world.tap(world.ann, world.board(), "Undo")
    question = world.private(world.ann)
    assert "no longer raise it" in text(question) and "Cancel" in labels(question)
    await world.tap(world.ann, world.board(), ":move:")
    assert "moved on" in refusal(await world.tap(world.ann, question, "Take the move back"))
    assert "had help" not in text(world.board())
    await world.tap(world.ann, world.board(), "Undo")
    second_question = world.private(world.ann)
    await world.tap(world.ann, second_question, "Take the move back")
    assert second_question.id not in [one.id for one in world.channel.history(viewer=world.ann)]
    await world.tap(world.ann, world.board(), "Undo")
    assert (await world.bot.sessions.get(1)).moves == () and "had help" in text(world.board())
    await world.ann.slash(world.channel, "game resign")
    assert "Rating: Ann" in text(world.board())


async def test_a_lobbys_and_a_tables_buttons_keep_their_ids(world):
    await world.ann.slash(world.channel, "hearts play", level="easy")
    lobby = ids(world.board())
    await world.tap(world.bob, world.board(), "Join")
    assert ids(world.board())[: len(lobby)] == lobby
    await world.tap(world.ann, world.board(), "Start")
    table = ids(world.board())
    await world.bob.slash(world.channel, "game move", move=await three_cards(world, 1))
    assert ids(world.board()) == table and "hearts:hand:1" in table


async def three_cards(world, seat):
    return (await world.bot.sessions.get(1)).position.legal_moves(seat)[0]


async def test_a_public_scene_has_no_path_to_a_hidden_card(world):
    def reachable(thing):
        yield thing
        if dataclasses.is_dataclass(thing):
            thing = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
        if isinstance(thing, dict):
            thing = [*thing, *thing.values()]
        for inner in thing if isinstance(thing, list | tuple | frozenset) else ():
            yield from reachable(inner)

    await sit_down_to_hearts(world, world.ann)
    session = await world.bot.sessions.get(1)
    card = session.position.view(0).hand[0]

    def leaks(thing):
        return any(
            isinstance(one, Hearts) or (isinstance(one, str) and card in one.split())
            for one in reachable(thing)
        )

    assert leaks(session) and leaks(scene_for(session, 0)) and not leaks(scene_for(session))


@pytest.mark.parametrize("command", ["othello play", "noughts brain", "forget-me"])
async def test_a_refused_upload_falls_back_to_text(world, command):
    world.env.inject_error("PATCH", "*", status=403, code=400001)
    shown = (await world.ann.slash(world.channel, command)).response
    assert len(text(shown)) > 100 and not parts(shown, GALLERY) and not shown.attachments


async def test_a_deleted_allowed_channel_locks_nobody_out(world):
    other = world.server.create_text_channel("only-here")
    await world.bot.servers.change(world.server.id, channels=[other.id])
    assert "keeps Parlour to" in refusal(await world.ann.slash(world.channel, "noughts play"))
    world.env.backend.delete_channel(other.id)
    await world.ann.slash(world.channel, "noughts play")
    assert len(labels(world.board())) == 9


async def test_a_game_is_opened_with_no_interaction(world):
    cog = world.bot.get_cog("NoughtsCog")
    place = Place(world.server.id, world.channel.id, world.channel.id)
    lobby = Session.empty(cog.game, {"level": "easy"}, place)
    for one in (world.ann, world.bob):
        lobby = actions.join(lobby, actions.Person(one.id, one.name))
    with world.env.time_context():
        await cog.opener.open(lobby)
        await world.wait(1)
    await take_turns(world, [0, 3, 1, 4, 2])
    assert "**Ann** wins" in text(world.board())
