"""What the shared code relies on, checked for every game in the registry, and for Nim."""

import pickle
from random import Random
from unittest.mock import Mock

import pytest

from cli.samples import game_screens
from cogs.play.game_cog import game_cogs
from cogs.registry import games
from engines.game import DEALER, IllegalMove
from tests.journeys import text
from tests.nim import NimCog

DECLARED = games() | {NimCog.prefix: NimCog}
VARIANTS = [
    (name, variant)
    for name, declared in DECLARED.items()
    for variant in (None, *declared.tournament.variants[1:])
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_a_random_game_keeps_the_contract_and_replays_from_its_log(name, variant, seed):
    declared = DECLARED[name]
    game = declared.game_class(store=Mock(), workers=Mock())
    options = declared.tournament.options({}, variant, None) if variant else {}
    check_random_game(game.start(options), game.seats(options), seed)


def check_random_game(start, seats, seed):
    rng, state, log = Random(seed), start, []
    while acting := state.to_act():
        assert state.outcome() is None
        seat = rng.choice(sorted(acting))
        move = state.deal(rng) if seat == DEALER else rng.choice(state.legal_moves(seat))
        for idle in set(range(seats)) - acting:
            assert not state.legal_moves(idle)
            with pytest.raises(IllegalMove):
                state.play(idle, move)
        with pytest.raises(IllegalMove):
            state.play(seat, "nonsense")
        view = state.view(None if seat == DEALER else seat)
        assert hash(pickle.loads(pickle.dumps(view))) == hash(view)
        assert ":" not in move
        log.append((seat, move))
        state = state.play(seat, move)

    places = state.outcome().places
    assert len(places) == seats and 1 in places
    replayed = start
    for seat, move in log:
        replayed = replayed.play(seat, move)
    assert replayed == state


@pytest.mark.parametrize("name", DECLARED)
def test_its_default_level_is_one_of_its_levels(name):
    game = DECLARED[name].game_class
    assert game.default_level in game.levels


async def test_help_gives_each_games_rules_and_starts_it(with_nim, world):
    for number, name in enumerate(DECLARED, 1):
        await world.ann.slash(world.channel, "help")
        await world.tap(world.ann, world.private(world.ann), f"help:page:{name}")
        assert DECLARED[name].emoji[0] in text(world.private(world.ann))
        await world.tap(world.ann, world.private(world.ann), f"{name}:start-new")
        assert (await world.bot.sessions.get(number)).game.name == name


async def test_each_game_can_be_drawn_from_its_lobby_to_its_replay(with_nim, world):
    for name in DECLARED:
        drawn = {stage: one async for stage, one in game_screens(game_cogs(world.bot)[name])}
        assert all(drawn[stage].blocks for stage in ("lobby", "board", "result", "replay"))
