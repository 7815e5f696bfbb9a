"""The bot's own tools give no free help."""

import re

from cogs.groups.tutor.puzzles import of_order
from engines.groups.teaching.puzzles import Difficulty
from engines.noughts.symmetry import cells_apart
from engines.othello import players
from engines.othello.records.boards import write_position
from engines.othello.rules import Othello
from storage.tables import puzzles
from tests.cogs.playing import challenge, play, play_out, take_turns
from tests.journeys import alt_text, labels, refusal, text

TIGER = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3"]


async def helped(world, game_id=1):
    session = await world.bot.sessions.get(game_id)
    return [session.participants[number].name for number in session.helped]


async def test_the_brain_asks_before_rating_a_live_board_and_keeps_it_from_the_opponent(world):
    await challenge(world)
    await take_turns(world, [4])
    await world.bob.slash(world.channel, "noughts brain")
    question = world.private(world.bob)
    assert "rated game" in text(question) and not await helped(world)
    await world.tap(world.bob, question, "Show it anyway")
    assert "a1:" in alt_text(world.private(world.bob)) and await helped(world) == ["Bob"]

    await world.bob.slash(world.channel, "noughts brain")
    assert "a1:" in alt_text(world.private(world.bob))
    assert len(world.public()) == 1


async def test_an_agreement_does_not_cover_a_game_that_began_after_the_question(world):
    await world.ann.slash(world.channel, "noughts play")
    await world.ann.slash(world.channel, "noughts brain")
    question = world.private(world.ann)
    await play_out(world, world.ann)
    await world.ann.slash(world.channel, "noughts play")
    await world.tap(world.ann, question, "Show it anyway")
    assert labels(world.private(world.ann)) == ["Show it anyway", "Cancel"]
    assert not await helped(world, 2)


async def test_a_pasted_board_with_a_disc_flipped_is_recognised_in_any_channel(world):
    await challenge(world, "othello")
    await take_turns(world, TIGER)
    elsewhere = world.server.create_text_channel("study")
    board = write_position(Othello.after(TIGER)).replace("X", "O", 1)
    await world.ann.slash(elsewhere, "othello analyse", game=board)
    assert labels(world.private(world.ann, elsewhere)) == ["Analyse it anyway", "Cancel"]


async def test_a_hint_in_a_casual_copy_of_a_rated_game_counts_as_help_there(world, monkeypatch):
    monkeypatch.setattr(players, "choose", lambda view, *_, **__: TIGER[len(view.moves)])
    await challenge(world, "othello")
    await take_turns(world, TIGER[:3])
    world.channel = world.server.create_text_channel("study")
    await world.bob.slash(world.channel, "othello play", rated=False, colour="white", level="1")
    await play(world, world.bob, TIGER[1])
    await world.tap(world.bob, world.board(), "Hint")
    assert not await helped(world)
    await world.tap(world.bob, world.private(world.bob), "Take the hint")
    assert await helped(world) == ["Bob"]


async def posted(world):
    return (await world.bot.store.read(puzzles.where, "source = 'posted'"))[0]


async def test_completing_a_posted_puzzle_anywhere_keeps_one_off_its_list_of_solvers(world):
    await world.ann.slash(world.channel, "group puzzle", order=6)
    puzzle = world.board()
    given = (await posted(world)).name
    elsewhere, eve = world.other_server()
    bob_elsewhere = eve.guild.add_member(world.bob.user)
    await bob_elsewhere.slash(elsewhere, "group complete", table=given)
    assert "among its solvers" in text(world.private(bob_elsewhere, elsewhere))
    await world.tap(bob_elsewhere, world.private(bob_elsewhere, elsewhere), "Show it anyway")
    answer = text(world.private(bob_elsewhere, elsewhere))
    solved = re.findall("```\n(.*?)```", answer, re.DOTALL)[-1]

    for person in (world.bob, world.mod):
        await world.tap(person, puzzle, "Solve")
        form = await world.tap(person, world.private(person), "Type")
        await person.submit_modal(form, {"table": solved})
    assert "Solved by Mod." in refusal(await world.tap(world.ann, puzzle, "Solvers"))


async def test_a_puzzle_is_guarded_however_many_have_been_posted_since(world):
    await world.ann.slash(world.channel, "group puzzle", order=6)
    oldest, newer = await posted(world), of_order(4, Difficulty.EASY, 1)
    for _ in range(60):
        place = world.server.id, None, world.bot.clock()
        await world.bot.store.write(puzzles.post, "group", "newer", newer, *place)
    await world.bob.slash(world.channel, "group complete", table=oldest.name)
    assert "among its solvers" in text(world.private(world.bob))


def test_boards_are_compared_under_every_turn_and_mirror():
    assert cells_apart(["XO-------"], ["-------OX"]) == 0
    assert cells_apart(["XO-------"], ["X-O------"]) == 2
    top_left, bottom_right = ["X--------"], ["--------X"]
    empty = ["-" * 9] * 8
    assert cells_apart(top_left + empty, empty + bottom_right) == 0
    assert cells_apart(top_left + empty, empty + top_left) == 2
