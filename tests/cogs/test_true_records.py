"""Exports and past hands say what happened."""

import pytest

from engines.othello.records import Record, read_records
from engines.othello.records.record import Forfeit
from engines.othello.records.writing import write_ggf, write_pgn
from engines.othello.rules import BLACK, WHITE
from tests.cogs.playing import (
    challenge,
    hearts_move,
    leave_table,
    past_hands,
    sit_down_to_hearts,
    take_turns,
)
from tests.cogs.test_hearts import view_of
from tests.journeys import refusal, text

TIGER = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3"]


async def exported(world, person):
    await world.tap(person, world.board(), "Export")
    files = {file.filename: await file.read() for file in world.private(person).attachments}
    return files["othello.pgn"].decode(), files["othello.ggf"].decode()


async def test_a_resigned_game_is_exported_with_its_result_and_its_date(world):
    await challenge(world, "othello")
    await take_turns(world, TIGER)
    await world.ann.slash(world.channel, "game resign")
    as_pgn, as_ggf = await exported(world, world.bob)
    today = f"{world.env.now():%Y.%m.%d}"
    assert '[Result "0-64"]\n[Termination "resignation"]' in as_pgn
    assert f'[Date "{today}"]' in as_pgn and as_pgn.endswith(" 0-64\n")
    assert "RE[-64.000:r]" in as_ggf and f"DT[{today}]" in as_ggf

    await world.cat.slash(world.channel, "othello analyse", game=as_pgn)
    await world.tap(world.cat, world.private(world.cat), "Export")
    again = await world.private(world.cat).attachments[0].read()
    assert again.decode() == as_pgn


async def test_moves_taken_over_from_another_game_are_not_called_random(world):
    await world.ann.slash(world.channel, "othello analyse", game="".join(TIGER))
    await world.tap(world.ann, world.private(world.ann), "Play from here")
    await world.pick(world.ann, world.private(world.ann), "othello:vs", "1")
    await world.tap(world.ann, world.board(), ":move:")
    await world.ann.slash(world.channel, "game resign")
    as_pgn, _ = await exported(world, world.ann)
    assert "Random" not in as_pgn and '[GivenMoves "8"]' in as_pgn


@pytest.mark.parametrize("write", [write_pgn, write_ggf])
@pytest.mark.parametrize("forfeit", [Forfeit(BLACK, True), Forfeit(WHITE, False), None])
@pytest.mark.parametrize("date", ["2026.03.14", "2023", ""])
def test_a_forfeit_and_a_date_read_back(write, forfeit, date):
    (back,) = read_records(write(Record(moves=tuple(TIGER), forfeit=forfeit, date=date)))
    assert (back.forfeit, back.date) == (forfeit, date)


async def play_tricks(world, count, *people):
    while len((await view_of(world)).tricks) < count:
        assert any([await hearts_move(world, person) for person in people])


async def test_someone_who_returns_to_their_seat_is_credited_again(world):
    await sit_down_to_hearts(world, world.ann, world.bob, hands=2)
    await play_tricks(world, 1, world.ann, world.bob)
    await leave_table(world, world.bob)
    await play_tricks(world, 3, world.ann)
    await world.tap(world.bob, world.board(), "Join")
    while not (await view_of(world)).history:
        assert any([await hearts_move(world, person) for person in (world.ann, world.bob)])
    await past_hands(world, world.cat)
    assert "**Bob**, then **Ember** 🤖, then **Bob** · took" in text(world.private(world.cat))


async def test_someone_who_is_erased_cannot_see_a_second_hand_of_the_deal(world):
    await sit_down_to_hearts(world, world.ann, world.bob, hands=2)
    await world.bot.sessions.forget(world.bob.id)
    await world.restart()

    async def ask_for(seat):
        asked = world.send_click(world.bob, world.board(), f"hearts:seat:1:{seat}")
        await world.env.settle()
        return asked

    assert "after the next deal" in refusal(await ask_for(2))
    await world.tap(world.ann, world.board(), "My hand")
    while not (await view_of(world)).history:
        assert await hearts_move(world, world.ann)
    await ask_for(2)
    assert (await world.bot.sessions.get(1)).seat_of(world.bob.id) == 2
