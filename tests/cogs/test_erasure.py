"""An erasure is finished whatever interrupts it, and the host's is the same as one's own."""

import asyncio
import gzip
import json

import pytest

from cogs.privacy.cog import _data_file
from cogs.privacy.erasure import Eraser, erase_without_discord
from storage import backups
from storage.errors import CannotSave
from storage.store import Store
from storage.tables import privacy
from tests.cogs.competing import Competition
from tests.cogs.playing import challenge, take_turns
from tests.databases import contents, everything
from tests.journeys import text


async def with_a_past(world):
    zed = world.person("Zedekiah")
    await challenge(world, "noughts", zed, world.bob)
    await take_turns(world, [0, 3, 1, 4, 2], zed, world.bob)
    await challenge(world, "noughts", zed, world.bob)
    return zed


async def ask_to_be_erased(world, person):
    await person.slash(world.channel, "forget-me")
    await world.tap(person, world.private(person), "Erase my data")


async def file_of(world, person):
    await person.slash(world.channel, "forget-me")
    return json.loads(await world.private(person).attachments[0].read())


async def test_the_file_gives_ids_as_text(world):
    zed = await with_a_past(world)
    data = await file_of(world, zed)
    assert data["participants"][0]["user_id"] == str(zed.id)
    assert data["games"][0]["channel_id"] == str(world.channel.id)


async def test_the_file_has_each_tournament_round_and_names_nobody_else(world):
    league = await Competition.start(world, 2, "othello", name="Cup")
    await world.mod.slash(world.channel, "tournament create", game="hearts")
    winner, loser = league.people
    await world.tap(winner, await league.message(2), "Join")
    (game,) = await league.games()
    rival = str((await league.stored()).entrant(loser.id).id)
    rounds = (await file_of(world, winner))["tournaments"][0]["your_rounds"]
    assert rounds == [{"round": 1, "met": [rival], "points": None}]
    await league.resign(game, loser)
    await league.command("correct", player=winner, points=0.5)
    data = await file_of(world, winner)
    played, coming = data["tournaments"]
    assert played == {
        "id": "1",
        "server_id": str(world.server.id),
        "channel_id": str(world.channel.id),
        "kind": "othello",
        "name": "Cup",
        "stage": "finished",
        "joined_late": False,
        "withdrawn": False,
        "your_rounds": [{"round": 1, "met": [rival], "points": 0.5}],
    }
    assert (coming["stage"], coming["your_rounds"]) == ("sign-up", [])
    assert loser.name not in str(data) and str(loser.id) not in str(data)


def test_the_file_is_json_and_is_packed_only_if_it_must_be():
    data = {"none": [], "two": [{"name": 'Zoë "\n'}, {"name": None}]}
    plain = _data_file(data, 1000)
    size = len(plain.content)
    assert json.loads(plain.content) == data and "Zoë".encode() in plain.content
    assert _data_file(data, size) == plain
    assert gzip.decompress(_data_file(data, size - 1).content) == plain.content


@pytest.mark.parametrize("restart", [False, True])
async def test_an_erasure_that_stops_half_way_is_finished_unasked(
    world, monkeypatch, expected_errors, restart
):
    def fail(db, user_id):
        raise CannotSave("The disk is full.")

    zed = await with_a_past(world)
    expected_errors.append("The disk is full")
    with monkeypatch.context() as patch:
        patch.setattr(privacy, "forget_person", fail)
        await ask_to_be_erased(world, zed)
    assert "The rest will be erased" in text(world.private(zed))
    assert "Zedekiah" in await world.bot.store.read(everything)
    if restart:
        await world.restart()
    await world.wait(20)
    kept = await world.bot.store.read(everything)
    assert "Zedekiah" not in kept and str(zed.id) not in kept
    assert not any(b"Zedekiah" in file.read_bytes() for file in world.data_dir.glob("parlour.db*"))


async def test_whoever_is_late_to_finish_an_erasure_spares_what_was_played_since(world):
    zed = await with_a_past(world)
    await Eraser(world.bot.store, world.bot.sessions).finish(zed.id)
    assert len(await world.bot.store.read(privacy.games_of, zed.id)) == 2


async def test_a_long_history_is_gone_before_the_last_transaction(world, monkeypatch):
    def watched(db, user_id):
        left.append(privacy.games_of(db, user_id))
        forget_person(db, user_id)

    zed, forget_person, left = await with_a_past(world), privacy.forget_person, []
    await zed.slash(world.channel, "game resign")
    await challenge(world, "noughts", zed, world.bob)
    monkeypatch.setattr(privacy, "_GAMES_AT_A_TIME", 1)
    monkeypatch.setattr(privacy, "forget_person", watched)
    await ask_to_be_erased(world, zed)
    assert left == [[3]]


@pytest.mark.sqlite_only
async def test_the_hosts_erasure_leaves_what_forget_me_leaves(world, tmp_path):
    league = await Competition.start(world, 4, "othello")
    leaver = league.people[0]
    await challenge(world, "noughts", leaver, world.bob)
    await take_turns(world, [0, 3, 1, 4], leaver, world.bob)
    await leaver.user.slash("noughts play")
    (tmp_path / "copy").mkdir()
    await asyncio.to_thread(backups.back_up, world.data_dir, tmp_path / "copy" / "parlour.db")

    copy = await Store.open(tmp_path / "copy")
    try:
        await erase_without_discord(copy, leaver.id)
        by_host = await copy.read(contents)
    finally:
        await copy.close()
    await ask_to_be_erased(world, leaver)
    by_self = await world.bot.store.read(contents)

    assert str(leaver.id) not in str(by_host)
    # The two run on different clocks, so the time at which each game ended is left out.
    assert [row[:8] for row in by_host["results"]] == [row[:8] for row in by_self["results"]]
    for table in ("records", "tournament_entrants"):
        assert by_host[table] == by_self[table]
    # The running bot has since opened the pairing's next game.
    for table in ("participants", "events"):
        assert set(by_host[table]) <= set(by_self[table])
    assert sum(kind == "end" for _, _, kind, *_ in by_host["events"]) == 2
