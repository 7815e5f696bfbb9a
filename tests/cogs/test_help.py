"""`/help` as the way in to everything else."""

import pytest
from discord import AppCommandType

from tests.journeys import ids, text


async def test_every_command_is_named_one_tap_from_the_first_page(world):
    await world.ann.slash(world.channel, "help")
    said = "/help"
    for page in ids(world.private(world.ann), "help:page:"):
        await world.tap(world.ann, world.private(world.ann), page)
        said += text(world.private(world.ann))
        await world.tap(world.ann, world.private(world.ann), "Back")
    for command in world.bot.tree.get_commands(type=AppCommandType.chat_input):
        assert f"/{command.name}" in said


@pytest.mark.parametrize("game", ["Noughts", "Ultimate", "Hearts"])
async def test_it_leads_to_each_learners_brain(world, game):
    await world.ann.slash(world.channel, "help")
    await world.tap(world.ann, world.private(world.ann), "The Learner")
    await world.tap(world.ann, world.private(world.ann), game)
    assert "has learned from" in text(world.private(world.ann)) and world.public() == []


async def test_a_person_is_found_from_it_by_taps_where_there_is_no_lobby(world):
    await world.ann.slash(world.channel, "help")
    for button in ("Playing people", "Othello", "Anyone"):
        await world.tap(world.ann, world.private(world.ann), button)
    assert "**Ann** is looking for an opponent" in text(world.board())
