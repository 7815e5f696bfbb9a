"""Tournaments when the bot is killed, when Discord fails, and at their largest."""

import asyncio
from collections import Counter

from bot.api.pacing import Pacer
from cogs.tournaments.director import Director
from storage.store import Store
from storage.tables import tournaments
from tests.cogs.competing import Competition
from tests.databases import contents
from tests.journeys import labels, text


async def test_a_kill_after_any_transaction_neither_skips_nor_doubles_a_round(world, monkeypatch):
    """Each bot's director lives only until it has committed once."""
    real_write, real_wake, directors, dead = Store.write, Director.wake, {}, set()

    def wake(self, *args, **kwargs):
        directors[self._bot.store] = self
        real_wake(self, *args, **kwargs)

    async def write(store, *args, **kwargs):
        answer = await real_write(store, *args, **kwargs)
        director = directors.get(store)
        if director and asyncio.current_task() in director._attending._tasks._tasks:
            dead.add(store)
            director.close()
            await asyncio.sleep(0)
        return answer

    league = await Competition.open(world, 3, "noughts", rounds=2)
    monkeypatch.setattr(Director, "wake", wake)
    monkeypatch.setattr(Store, "write", write)
    await league.command("start")
    while not (await league.stored()).final_id:
        assert len(dead) < 30
        if world.bot.store in dead:
            await world.restart()
        else:
            await league.stronger_wins(*await league.games())
    stored = await league.stored()
    played = [game.game_id for one in stored.pairings for game in one.games]
    assert [one.round for one in stored.pairings] == [1, 1, 2, 2] and played == [1, 2, 3, 4]
    assert len((await world.bot.store.read(contents))["games"]) == 4 and len(dead) >= 10
    assert len(world.channel.threads) == 1 and "🏆" in text(await league.final())


async def test_its_message_comes_back_if_it_is_deleted_or_discord_fails(world):
    match = await Competition.open(world, 1, "othello")
    await world.mod.delete(await match.message())
    await match.command("show")
    assert "Join" in labels(await match.message())
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await world.tap(world.ann, await match.message(), "Join")
    assert "1 player" in text(await match.message())
    await world.wait(10)
    assert "2 players" in text(await match.message())


async def test_sixty_four_are_seated_with_every_call_paced(world, monkeypatch):
    """The pacer's own tests show that it keeps to the limits. Here, nothing may go round it."""
    swiss = await Competition.open(world, 0, "othello")
    for number in range(64):
        person = world.person(f"P{number}")
        await world.bot.store.write(tournaments.enter, 1, person.id, "_" * 32)
    full = await world.tap(world.ann, await swiss.message(), "Join")
    assert "full" in text(full.followups[-1] if full.followups else full.response)
    turns, real_turn = Counter(), Pacer.turn

    def turn(self, channel_id, route):
        turns[channel_id] += 1
        return real_turn(self, channel_id, route)

    monkeypatch.setattr(Pacer, "turn", turn)
    before = len(world.env.http_requests)
    await swiss.command("start")
    paths = [call.path.split("/") for call in world.env.http_requests[before:]]
    calls = Counter(int(path[2]) for path in paths if path[1] not in ("interactions", "webhooks"))
    assert calls == turns
    # An edit and 32 threads in the channel, and a board and a ping in each thread.
    assert sorted(calls.values()) == [2] * 32 + [33]
    assert len({user for user, _ in world.pings()}) == 64
