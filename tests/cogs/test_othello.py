import re
from functools import partial
from random import Random

import pytest

from bot.workers.warming import start_warming
from engines.othello import book
from engines.othello.limits import Limits
from engines.othello.rules import Othello
from storage.tables import othello
from tests.cogs.playing import challenge, play, play_out, take_turns
from tests.journeys import MENU, alt_text, ids, labels, parts, refusal, text

SHORTEST_GAME = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
"""One of the nine-move games in which Black wipes White out."""


def find_game(wanted, choose=lambda game, rng: rng.choice(game.choices)):
    """The first position of a seeded random game that is as wanted."""
    rng = Random(1)
    while True:
        game = Othello()
        while game.choices:
            game = game.then(choose(game, rng))
            if wanted(game):
                return game


async def start_from(world, monkeypatch, moves, **options):
    monkeypatch.setattr("cogs.othello.cog.random_opening", lambda rng: moves)
    await world.ann.slash(world.channel, "othello play", opening="random", **options)


async def test_a_whole_game_against_greedy(world):
    await world.ann.slash(world.channel, "othello play", level="greedy")
    assert "Black has e4 d5." in alt_text(world.board())
    assert labels(world.board()) == ["c4", "d3", "e6", "f5", "Hint", "Undo"]
    await play_out(world, world.ann)
    (board,) = world.public()
    game = (await world.bot.sessions.get(1)).position
    assert game.outcome() and game.transcript in text(board)
    assert labels(board)[0] == "Rematch" and labels(board)[-3:] == ["Review", "Analyse", "Export"]


async def test_empty_squares_go_to_the_winner(world):
    await challenge(world, "othello")
    await take_turns(world, SHORTEST_GAME)
    assert "**Ann** wins, 64–0. The 51 empty squares go to the winner." in text(world.board())


async def test_openings_are_named_and_people_get_no_help_against_each_other(world):
    await challenge(world, "othello")
    await take_turns(world, ["f5", "d6", "c3", "d3", "c4"])
    assert "Tiger" in text(world.board())
    assert "Hint" not in labels(world.board())


async def test_a_player_with_no_move_is_told_and_the_bot_moves_again(world, monkeypatch):
    def forces_a_pass(game):
        return game.turn == 1 and len(game.choices) == 1 and game.then(game.choices[0]).passed == 0

    await start_from(world, monkeypatch, find_game(forces_a_pass).moves, level="greedy")
    session = await world.bot.sessions.get(1)
    assert [seat for seat, _ in session.moves[:2]] == [1, 1]
    assert "**Ann** had no move and passed" in text(world.board())


async def test_more_than_25_legal_moves_can_all_be_played(world, monkeypatch):
    def widen(game, rng):
        def mobility(move):
            after = game.then(move)
            return len(Othello(after.discs, turn=0).choices) + 2 * rng.random()

        return max(game.choices, key=mobility)

    game = find_game(lambda game: game.turn == 0 and len(game.choices) > 25, widen)
    await start_from(world, monkeypatch, game.moves, level="greedy")
    menus = parts(world.board(), MENU)
    assert [option["value"] for menu in menus for option in menu["options"]] == list(game.choices)
    await world.ann.select(world.board(), [game.choices[-1]], custom_id=menus[-1]["custom_id"])
    assert (await world.bot.sessions.get(1)).moves[0] == (0, game.choices[-1])


async def test_a_random_opening_as_white_survives_a_restart(world):
    await world.ann.slash(
        world.channel, "othello play", opening="random", colour="white", level="1"
    )
    before = (await world.bot.sessions.get(1)).position
    await world.restart()
    assert (await world.bot.sessions.get(1)).position == before
    assert len(before.moves) == 9 and "⚪ **Ann** to move" in text(world.board())


async def test_undo_takes_back_both_moves_and_outdates_the_old_buttons(world):
    await world.ann.slash(world.channel, "othello play", rated=False)
    start = world.board()
    await play(world, world.ann, "f5")
    await world.tap(world.ann, world.board(), "Undo")
    await world.restart()
    world.send_click(world.ann, start, ids(start, ":move:")[0])
    await world.env.settle()
    assert alt_text(world.board()) == alt_text(start)
    assert "Casual game" in text(world.board())


async def test_a_finished_game_is_studied_in_idle_time_and_level_8_reads_the_book(
    world, monkeypatch
):
    monkeypatch.setattr("cogs.othello.studying.start_warming", start_warming)
    start_warming("othello").result()
    monkeypatch.setattr(book, "study", partial(book.study, limits=Limits(depth=2, exact=0)))
    await challenge(world, "othello")
    await take_turns(world, SHORTEST_GAME)
    await world.restart()
    for _ in range(20):
        if not await world.bot.store.read(othello.next_in_backlog):
            break
        await world.wait(10)
    assert await world.bot.store.read(othello.next_in_backlog) is None

    consulted = []
    monkeypatch.setattr(
        "engines.othello.players.consult",
        lambda view, entry, _: consulted.append(entry) or view.choices[0],
    )
    await world.cat.slash(world.channel, "othello play", level="8")
    await play(world, world.cat, "d3")  # A mirror image of the first move of the game studied.
    assert len(consulted) == 1 and consulted[0].followed


@pytest.mark.parametrize("rated", [False, True])
async def test_a_hint_is_marked_on_the_board_until_the_move_is_made(world, rated):
    await world.ann.slash(world.channel, "othello play", rated=rated)
    assert "not playing" in refusal(await world.tap(world.bob, world.board(), "Hint"))
    for _ in range(2):
        await world.tap(world.ann, world.board(), "Hint")
        if "💡" not in text(world.board()):
            await world.tap(world.ann, world.private(world.ann), "Take the hint")
        (board,) = world.public()
        move = re.search(r"Play (..)", text(board))[1]
        assert f"{move} has a star" in alt_text(board) and ("had help" in text(board)) == rated
        await play(world, world.ann, move)
        assert "💡" not in text(world.board())
    assert sum(map(bool, map(alt_text, world.channel.history(viewer=world.ann)))) == 1


async def test_a_hint_warns_against_the_move_that_flips_the_most(world, monkeypatch):
    opening = ["d3", "c3", "e6", "e3", "e2", "f6", "d2", "c5"]
    monkeypatch.setattr("cogs.othello.cog.random_opening", lambda rng: opening)
    await world.ann.slash(world.channel, "othello play", opening="random", rated=False)
    await world.tap(world.ann, world.board(), "Hint")
    assert "Do not just flip the most discs. g7 is beside the empty corner h8" in text(
        world.board()
    )


async def test_level_8_says_when_it_leaves_a_line_that_it_lost(world, monkeypatch):
    answers = iter([*SHORTEST_GAME[1::2], "f4", "d6", "c3"])
    monkeypatch.setattr("engines.othello.players.choose", lambda *_, **__: next(answers))
    await world.ann.slash(world.channel, "othello play", level="8")
    for move in SHORTEST_GAME[::2]:
        await play(world, world.ann, move)
    await world.restart()
    await world.bob.slash(world.channel, "othello play", level="8")
    await play(world, world.bob, "e6")
    assert "📖" not in text(world.board())
    await play(world, world.bob, "e3")
    assert "**Merciless** 🤖 once played f6 here and lost" in text(world.board())
