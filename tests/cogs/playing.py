"""Playing whole games in the simulated Discord."""

from bot.screens.screen import Accent
from tests.journeys import ids, parts


async def challenge(world, game="noughts", host=None, guest=None, **options):
    host, guest = host or world.ann, guest or world.bob
    await host.slash(world.channel, f"{game} play", opponent=guest, **options)
    await world.tap(guest, world.board(), "Accept")


async def play(world, person, move, channel=None, board=None):
    board = board or world.board(channel)
    (button,) = [one for one in ids(board, ":move:") if one.endswith(f":{move}")]
    return await person.click(board, custom_id=button)


async def take_turns(world, moves, first=None, second=None):
    people = (first or world.ann, second or world.bob)
    for number, move in enumerate(moves):
        await play(world, people[number % 2], move)


async def ann_beats_bob(world):
    await challenge(world)
    await take_turns(world, [0, 3, 1, 4, 2])


async def play_out(world, person, channel=None):
    """Against the bot, always taking the first move offered."""
    while ids(world.board(channel), ":move:"):
        await world.tap(person, world.board(channel), ":move:")


async def sit_down_to_hearts(world, host, *others, **options):
    await host.slash(world.channel, "hearts play", **{"level": "easy", **options})
    for person in others:
        await world.tap(person, world.board(), "Join")
    await world.tap(host, world.board(), "Start")
    for person in others:
        await world.tap(person, world.board(), "My hand")


def cards(panel):
    """The cards that can be tapped."""
    return [one.rpartition(":")[2] for one in ids(panel, ":card:")]


def has_turn(panel):
    return parts(panel)[0]["accent_color"] == Accent.WIN and not ids(panel, ":review:")


def is_passing(panel):
    return any(":pass:" in part.get("custom_id", "") for part in parts(panel))


async def tap_card(world, person, card, channel=None):
    panel = world.private(person, channel)
    (button,) = [one for one in ids(panel, ":card:") if one.endswith(card)]
    return await person.click(panel, custom_id=button)


async def pick_three(world, person, channel=None):
    three = cards(world.private(person, channel))[:3]
    for card in three:
        await tap_card(world, person, card, channel)
    return three


async def hearts_move(world, person, channel=None):
    """Make a move if this person's panel offers one, and say whether it did."""
    panel = world.private(person, channel)
    if not has_turn(panel):
        return False
    if is_passing(panel):
        await pick_three(world, person, channel)
        await world.tap(person, world.private(person, channel), ":pass:")
    else:
        await world.tap(person, panel, ":card:" if cards(panel) else ":move:")
    return True


async def play_out_hearts(world, *people):
    while any([await hearts_move(world, person) for person in people]):
        pass


async def host_options(world, host):
    await world.tap(host, world.board(), "Options")
    return world.private(host)


async def past_hands(world, person, board=None):
    await world.tap(person, board or world.board(), "Scores")
    await world.tap(person, world.private(person), "Past hands")
    return world.private(person)


async def leave_table(world, person):
    await world.tap(person, world.board(), "Leave")
    await world.tap(person, world.private(person), ":quit:")
