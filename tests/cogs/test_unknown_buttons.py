"""A button that the bot no longer understands, as after an upgrade."""

import pytest

from tests.cogs.playing import challenge, sit_down_to_hearts
from tests.journeys import ids, refusal, text

OLD_ID = "some:old:button"


def age(world, message):
    """Make a message look as an older release left it, behind the bot's back."""
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": OLD_ID}
    stored = world.env.backend.get_message(message.channel.id, message.id)
    stored.components = [{"type": 1, "components": [button]}]


async def click(world, person, message, component_id):
    result = world.send_click(person, message, component_id)
    await world.env.settle()
    return result


@pytest.mark.parametrize("rest", ["gone:1", "rematch:1:0", "move:1", "move:1:first:b2"])
async def test_it_brings_up_the_board_as_it_is_now(world, rest):
    await challenge(world)
    present = text(world.board()), ids(world.board())
    age(world, world.board())
    assert ids(world.board()) == [OLD_ID]
    await click(world, world.cat, world.board(), f"noughts:{rest}")
    assert (text(world.board()), ids(world.board())) == present


async def test_on_a_private_hand_it_brings_up_that_hand(world):
    await sit_down_to_hearts(world, world.ann)
    present = ids(world.private(world.ann))
    age(world, world.private(world.ann))
    await click(world, world.ann, world.private(world.ann), "hearts:refresh:1:0")
    assert ids(world.private(world.ann)) == present


@pytest.mark.parametrize(
    "component_id",
    ["noughts:reset:quick", "othello:page:LRs:2", "noughts", "settings:hearts:x"],
)
async def test_one_that_names_no_game_says_how_to_start_afresh(world, component_id):
    await challenge(world)
    assert "`/help`" in refusal(await click(world, world.ann, world.board(), component_id))
