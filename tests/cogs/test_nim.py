"""What a game gets by being registered, shown with one that no shared code has heard of."""

import re
from pathlib import Path

import pytest

from bot.sessions.game import Seating
from cogs.play.game_cog import GameCog
from tests import nim
from tests.cogs.competing import Competition
from tests.cogs.playing import challenge, play, play_out, take_turns
from tests.journeys import ids, labels, refusal, text

pytestmark = pytest.mark.usefixtures("with_nim")

FIRST_PLAYER_WINS = ("a1", "a2", "b1", "b3", "c5")


async def ann_beats_bob(world):
    await challenge(world, "nim")
    await take_turns(world, FIRST_PLAYER_WINS)


async def test_help_explains_it_and_starts_a_game_against_the_bot(world):
    await world.ann.slash(world.channel, "help")
    assert "Play Nim" in labels(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Playing people")
    assert "Nim" in labels(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Back")
    await world.tap(world.ann, world.private(world.ann), "help:page:nim")
    assert "Take the last stone to win" in text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Play Nim")
    await play_out(world, world.ann)
    assert "wins" in text(world.board()) and "Rematch" in labels(world.board())


async def test_a_challenge_is_played_across_a_restart_with_buttons_and_typed_moves(world):
    await challenge(world, "nim")
    await play(world, world.ann, "a3")
    await world.restart()
    assert "such as `b2`" in refusal(await world.bob.slash(world.channel, "game move", move="a1"))
    await world.bob.slash(world.channel, "game move", move="B4")
    await play(world, world.ann, "c5")
    assert "**Ann** wins" in text(world.board())


async def test_its_clock_runs_out(world):
    await challenge(world, "nim", clock="1m")
    await take_turns(world, ["a1", "b1", "c1", "c1"])
    await world.wait(90)
    assert "**Bob** wins: **Ann** ran out of time" in text(world.board())


async def test_it_is_rated_and_has_a_leaderboard(world):
    await ann_beats_bob(world)
    assert "Rating: Ann" in text(world.board())
    await world.ann.slash(world.channel, "stats")
    assert "Nim" in text(world.board()) and "1 won · 0 drawn · 0 lost" in text(world.board())
    await world.cat.slash(world.channel, "leaderboard", game="nim")
    assert text(world.board()).index("Ann") < text(world.board()).index("Bob")


async def test_its_past_games_can_be_stepped_through(world):
    await ann_beats_bob(world)
    await world.bob.slash(world.channel, "game history")
    assert "**Lost" in text(world.private(world.bob))
    await world.pick(world.bob, world.private(world.bob), "game:open", "1")
    assert text(world.private(world.bob)).count("🪨") == 12
    await world.tap(world.bob, world.private(world.bob), "game:step:1:1:")
    assert text(world.private(world.bob)).count("🪨") == 11


async def test_it_has_tournaments(world):
    match = await Competition.start(world, 2, "nim")
    (game,) = await match.games()
    await match.play(game, FIRST_PLAYER_WINS)
    final = text(await match.final())
    assert "Nim tournament" in final and f"🏆 **{match.seated(game)[0].name}**" in final
    assert not ids(match.board(game), ":rematch:")


def parts_of(declared, without=None):
    own = {name: part for name, part in vars(declared).items() if not name.startswith("_")}
    return {name: part for name, part in own.items() if name not in (without, "nim", "play")}


@pytest.mark.parametrize(
    "part", ["game_class", "emoji", "how_to_play", "board", "moment", "read_move", "suggest_moves"]
)
def test_a_cog_that_lacks_a_part_is_refused_on_import(part):
    with pytest.raises(TypeError, match=f"Partial lacks `{part}`"):
        type(GameCog)("Partial", (GameCog,), parts_of(nim.NimCog, without=part))


@pytest.mark.parametrize("part", sorted(parts_of(nim.NimGame)))
def test_a_game_that_lacks_a_part_is_refused_on_import(part):
    partial = type("Partial", nim.NimGame.__bases__, parts_of(nim.NimGame, without=part))
    with pytest.raises(TypeError, match=f"Partial lacks `{part}`"):
        type(GameCog)("Whole", (GameCog,), parts_of(nim.NimCog) | {"game_class": partial})


def test_a_game_for_a_table_must_say_how_its_tournaments_are_played():
    at_a_table = type("AtATable", (nim.NimGame,), {"seating": Seating.OPEN_TABLE})
    with pytest.raises(TypeError, match="must set `tournament`"):
        type(GameCog)("Partial", (GameCog,), parts_of(nim.NimCog) | {"game_class": at_a_table})


def test_the_guide_quotes_all_of_this_very_code():
    guide = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
    source = Path(nim.__file__).read_text("utf-8")
    excerpts = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert [one for one in excerpts if one not in source] == []
    code = source[source.index("Problem =") :]
    assert "".join(excerpts).split() == code.split()
