import re
from random import Random
from unittest.mock import patch

import pytest

from engines.noughts.learners.quick import QuickRule
from engines.noughts.rules import Noughts
from engines.noughts.training import train_batch
from storage.tables import noughts
from tests.cogs.competing import Competition
from tests.cogs.playing import ann_beats_bob, challenge, play, play_out, take_turns
from tests.journeys import BUTTON, alt_text, ids, labels, parts, refusal, text

GREEN = 3


async def brain(world, person, channel=None, **options):
    await person.slash(channel or world.channel, "noughts brain", **options)
    return world.board(channel)


async def beat_a_beginner(world, person, **options):
    """Win along the top row, against a bot that is made to take the last free cell."""
    with patch("random.Random.choices", lambda _, cells, weights: cells[-1:]):
        await person.slash(world.channel, "noughts play", **options)
        for cell in (0, 1, 2):
            await play(world, person, cell)
    assert f"🏆 **{person.name}**" in text(world.board())


async def test_a_game_against_the_learner_is_one_message_and_teaches_it(world):
    await world.ann.slash(world.channel, "noughts play")
    assert labels(world.board()) == ["·"] * 9
    await play_out(world, world.ann)
    (board,) = world.public()
    assert "🧠 The Learner: “" in text(board)
    assert "Rematch" in labels(board)
    assert "learned from **1 game**" in text(await brain(world, world.ann))


async def test_the_winning_line_is_marked_and_named(world):
    await ann_beats_bob(world)
    cells = parts(world.board(), BUTTON)[:9]
    assert [cell["style"] == GREEN for cell in cells] == [True] * 3 + [False] * 6
    assert "**Ann** wins along the top" in text(world.board())


async def test_a_lesson_from_one_server_shows_in_another_after_a_restart(world):
    await ann_beats_bob(world)
    await world.restart()
    channel, eve = world.other_server()
    page = await brain(world, eve, channel)
    assert "learned from **1 game**" in text(page)
    assert "knows **6** of 765" in text(page)
    memory = (await world.bot.sessions.games["noughts"].learners.get(None)).memory
    assert memory.policy("XX-OO----")[2] == 1


async def test_a_resignation_teaches_nothing(world):
    await world.ann.slash(world.channel, "noughts play")
    await play(world, world.ann, 4)
    await world.ann.slash(world.channel, "game resign")
    assert "learned from **0 games**" in text(await brain(world, world.ann))


async def test_whoever_beat_it_is_credited_in_their_own_server_only(world):
    await beat_a_beginner(world, world.ann)
    assert "Last beaten here by **Ann**" in text(await brain(world, world.bob))
    channel, eve = world.other_server()
    assert "Ann" not in text(await brain(world, eve, channel))


async def test_the_brain_rates_the_cells_of_your_own_board(world):
    await challenge(world, rated=False)
    await take_turns(world, [4])
    assert "b2:" in alt_text(await brain(world, world.cat))
    assert "b2:" not in alt_text(await brain(world, world.bob))


async def test_the_brain_gives_no_help_in_a_tournament(world):
    match = await Competition.start(world, 2, "noughts")
    (game,) = await match.games()
    await match.play(game, [4])
    page = await brain(world, match.seated(game)[1], match.channel(game))
    assert "b2:" in alt_text(page)


async def test_once_unbeatable_it_points_to_the_other_levels(world):
    await world.ann.slash(world.channel, "noughts play")
    assert "no longer" not in text(world.board())
    await world.bot.store.write(
        noughts.learn_training, 1, train_batch(QuickRule(), 50_000, Random(1)), 50_000
    )
    await world.restart()
    await world.bob.slash(world.channel, "noughts play", rated=False)
    assert "can no longer be beaten" in text(world.board()) and "`rookie`" in text(world.board())
    page = text(await brain(world, world.bob))
    assert (
        "**0 games**" in page
        and "50,000 games in training" in page
        and "no longer be beaten" in page
    )


@pytest.mark.parametrize("level", ["easy", "medium", "perfect"])
async def test_a_fixed_level_starts_when_the_person_takes_noughts(world, level):
    await world.ann.slash(world.channel, "noughts play", level=level, side="O")
    assert labels(world.board()).count("X") == 1
    await play_out(world, world.ann)
    assert "Rating: Ann" in text(world.board())


@pytest.mark.parametrize("rule", ["quick", "boost", "menace", "tally"])
async def test_a_rookie_has_its_own_memory_which_moderators_train_and_reset(world, rule):
    await world.mod.slash(world.channel, "noughts rookie", rule=rule)
    await world.ann.slash(world.channel, "noughts play", level="rookie")
    await play_out(world, world.ann)
    calls = len(world.env.http_requests)
    await world.mod.slash(world.channel, "noughts train", games=200_000)
    assert "100,000 of 200,000" in str([call.json for call in world.env.http_requests[calls:]])
    page = text(await brain(world, world.ann, of="rookie"))
    assert f"`{rule}`" in page and "**1 game**" in page and "200,000 games in training" in page
    assert "training" not in text(await brain(world, world.ann))
    channel, eve = world.other_server()
    assert "**0 games**." in text(await brain(world, eve, channel, of="rookie"))

    known = re.search(r"knows \*\*[\d,]+", page)[0]
    await world.restart()
    await world.mod.slash(world.channel, "noughts rookie")
    assert known in text(await brain(world, world.ann, of="rookie"))
    await world.tap(world.mod, world.private(world.mod), "Reset the Rookie")
    assert "knows **0**" in text(await brain(world, world.ann, of="rookie"))


@pytest.mark.parametrize("command", ["noughts rookie", "noughts train"])
async def test_only_moderators_handle_the_rookie(world, command):
    assert "Manage Messages" in refusal(await world.ann.slash(world.channel, command))


async def test_it_can_be_played_in_a_direct_message(world):
    ann = world.ann.user
    board = (await ann.slash("noughts play")).response
    await ann.click(board, custom_id=ids(board, ":move:")[0])
    assert labels(ann.dm_channel.last_message).count("·") == 7
    assert "server" in refusal(await ann.slash("noughts play", level="rookie"))


@pytest.mark.postgres_too
async def test_after_a_defeat_it_says_what_it_knows_and_shows_where_it_went_wrong(world):
    await beat_a_beginner(world, world.ann)
    assert "“Never again. Two in a line must be blocked.”" in text(world.board())
    page = await brain(world, world.bob)
    assert "so two in a line must be blocked" in text(page)
    assert re.search(r"last defeat.* As O, it played .* on move 4", text(page))
    assert alt_text(page).count("proved to lose") == 5
    assert "a guess of" in alt_text(page) and "A number is a hunch" in text(page)
    assert "1. **Ann** beat it when it had learned from 0 games" in text(page)

    await world.bob.slash(world.channel, "noughts play")
    for cell in (0, 1):
        if labels(world.board())[cell] == "·":
            await play(world, world.bob, cell)
    assert "O" in labels(world.board())[:3]


@pytest.mark.postgres_too
async def test_past_selves_stay_as_they_were_while_the_learner_goes_on(world):
    assert "only age 0." in refusal(await world.ann.slash(world.channel, "noughts play", age=10))
    for moves in [[0, 3, 1, 4, 2]] * 10 + [[4, 0, 8, 2, 1, 7, 3, 5, 6]]:
        await world.bot.store.write(
            noughts.learn_game, 1, QuickRule().lesson(Noughts.replay(moves)), lost=False, knew=0
        )
    await world.restart()
    assert "ages 0 and 10." in refusal(await world.ann.slash(world.channel, "noughts play", age=5))
    learners = world.bot.sessions.games["noughts"].learners
    selves = [
        await learners.past_self(0),
        await learners.past_self(10),
        (await learners.get(None)).memory,
    ]
    assert [memory.positions_known for memory in selves] == [0, 6, 15]

    await world.pick(world.bob, await brain(world, world.bob), "noughts:past", "10")
    assert "The Learner after 10 games" in text(world.board())
    await beat_a_beginner(world, world.ann, age=0)
    page = text(await brain(world, world.ann))
    assert "**Ann** beat it when it had learned from 0 games" in page
    assert "last defeat" not in page and "**11 games**" not in page


async def test_a_played_mark_is_not_faded_and_a_tap_on_it_is_turned_down(world):
    await challenge(world)
    await take_turns(world, [4])
    assert "🟦 X **Ann** · 🟥 O **Bob**" in text(world.board())
    assert "b2 is taken" in refusal(await world.tap(world.bob, world.board(), "X"))
