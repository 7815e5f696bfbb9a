"""Passing by taps, forced cards, choosing ahead, and the rest of a hand playing itself."""

import json

import pytest

from bot.sessions import ahead
from engines.hearts.rules import Hearts
from tests.cogs.playing import cards, has_turn, host_options, sit_down_to_hearts, tap_card
from tests.cogs.test_hearts import view_of
from tests.journeys import BUTTON, MENU, alt_text, ids, labels, parts, refusal, text

# Ann must lead 2♣, Bob has one club and Cat has two. Whoever takes it has a choice of leads.
DEAL = (
    "2C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H 5H/"
    "3C 5D 6D 7D 8D 5S 6S 7S 8S 6H 7H 8H 9H/"
    "KC AC 9D TD JD QD 9S TS JS QS TH JH QH/"
    "6C 7C 8C 9C TC JC QC KD AD KS AS KH AH"
)
ALL_THE_TOP_CARDS = (
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC/"
    "2D 3D 4D 5D 6D 7D 8H 9H TH JH QH KH AH/"
    "8D 9D TD JD QD KD QS 2H 3H 4H 5H 6H 7H/"
    "AD 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS AS"
)
PAUSE = ahead.LONGEST_PAUSE_SECONDS


@pytest.fixture
def deal(world, monkeypatch):
    async def deal(*people, hands=DEAL, **options):
        monkeypatch.setattr(Hearts, "deal", lambda *_: hands)
        host, *others = people
        await host.slash(world.channel, "hearts play", level="easy", **options)
        await world.pick(host, await host_options(world, host), "house", "passing")
        for person in others:
            await world.tap(person, world.board(), "Join")
        await world.tap(host, world.private(host), "Start")
        for person in others:
            await world.tap(person, world.board(), "My hand")

    return deal


async def played(world):
    return [card for _, card in (await view_of(world)).plays()]


def as_sent(message):
    return json.dumps([top.to_dict() for top in message.components])


async def test_two_taps_reach_the_cards_and_only_the_panel_is_edited_after_that(world):
    await world.ann.slash(world.channel, "help")
    await world.tap(world.ann, world.private(world.ann), "Play Hearts")
    assert labels(world.board()) == ["Start", "Join", "Options"] and not parts(world.board(), MENU)
    await world.tap(world.ann, world.board(), "Start")
    assert len(cards(world.private(world.ann))) == 13
    before = len(world.env.http_requests)
    for card in cards(world.private(world.ann))[:3]:
        await tap_card(world, world.ann, card)
    assert all("/channels/" not in call.path for call in world.env.http_requests[before:])
    assert not alt_text(world.board())


async def test_a_pass_can_be_changed_until_it_is_confirmed_and_outlives_a_restart(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    first, *three = cards(world.private(world.ann))[:4]
    buttons = ids(world.private(world.ann), ":card:")
    for card in (first, *three):
        await tap_card(world, world.ann, card)
    panel = world.private(world.ann)
    assert "more than three" in text(panel) and not ids(panel, ":pass:")
    await world.restart()
    await tap_card(world, world.ann, first)
    assert ids(world.private(world.ann), ":card:") == buttons
    assert not (await view_of(world, 0)).gave
    await world.tap(world.ann, world.private(world.ann), "Pass")
    assert (await view_of(world, 0)).gave == tuple(three)


async def test_a_forced_card_plays_itself_after_a_pause_and_is_no_sign_of_life(world, deal):
    await deal(world.ann, world.bob, world.cat)
    assert "You must play 2♣" in text(world.private(world.ann))
    assert "must" not in text(world.board()) + text(world.private(world.bob))
    await world.wait(ahead.PAUSE_SECONDS - 0.5)
    assert await played(world) == []
    await world.wait(3 * PAUSE)
    assert await played(world) == ["2C", "3C"]
    game = await world.bot.sessions.get(1)
    assert game.movers[1:] == (None, None) and not any(map(game.has_begun, game.people.values()))


async def test_me_turns_forced_cards_off(world, deal):
    await world.ann.slash(world.channel, "me")
    await world.pick(world.ann, world.private(world.ann), "forced", "False")
    await deal(world.ann)
    await world.wait(60)
    assert await played(world) == []
    await tap_card(world, world.ann, "2C")
    assert (await played(world))[0] == "2C"


async def test_a_forced_card_is_played_after_a_restart_in_its_pause(world, deal):
    await deal(world.ann, world.bob, world.cat)
    await world.bot.sessions.save_shown()
    await world.restart()
    await world.wait(3 * PAUSE)
    assert await played(world) == ["2C", "3C"]


async def test_a_forced_card_is_no_move_to_take_back(world, deal):
    await deal(world.ann, rated=False)
    await world.wait(PAUSE)
    assert "2C" in await played(world) and not ids(world.private(world.ann), ":undo:")


@pytest.mark.postgres_too
async def test_a_card_chosen_ahead_is_played_and_nobody_else_can_tell(world, deal):
    await deal(world.ann, world.bob, world.cat)
    others = [as_sent(world.board()), as_sent(world.private(world.bob))]
    buttons = ids(world.private(world.cat), ":card:")
    for card in ("KC", "KC", "KC", "AC"):
        await tap_card(world, world.cat, card)
    assert "A♣ is next" in text(world.private(world.cat))
    assert [as_sent(world.board()), as_sent(world.private(world.bob))] == others
    await tap_card(world, world.ann, "2C")
    every = [one["custom_id"] for one in parts(world.private(world.cat), BUTTON)]
    assert set(buttons) <= set(every)
    await tap_card(world, world.bob, "3C")
    assert await played(world) == ["2C", "3C"], "it waits, as a person would"
    await world.wait(PAUSE)
    assert (await played(world))[2] == "AC"


async def test_a_choice_that_is_taken_back_or_is_not_legal_is_never_played(world, deal):
    await deal(world.ann, world.bob, world.cat)
    await tap_card(world, world.cat, "QS")
    await world.wait(3 * PAUSE)
    assert "Q♠ cannot be played now" in text(world.private(world.cat))
    assert cards(world.private(world.cat)) == ["KC", "AC"]
    assert ["runs out" in text(world.private(one)) for one in (world.cat, world.bob)] == [
        True,
        False,
    ]
    assert await played(world) == ["2C", "3C"]
    await tap_card(world, world.cat, "AC")
    await tap_card(world, world.ann, "4C")
    await tap_card(world, world.cat, "KC")
    await tap_card(world, world.ann, "4C")
    await world.wait(3 * PAUSE)
    assert has_turn(world.private(world.ann)) and "4C" not in await played(world)


async def test_a_typed_move_is_chosen_ahead_and_taken_back_in_the_same_way(world, deal):
    await deal(world.ann, world.bob, world.cat)
    assert "cannot be chosen" in refusal(
        await world.cat.slash(world.channel, "game move", move="2d")
    )
    for said in ("K♣ is next", "Tap a card to choose ahead", "K♣ is next"):
        await world.cat.slash(world.channel, "game move", move="king of clubs")
        assert said in text(world.private(world.cat))
    await world.wait(3 * PAUSE)
    assert (await played(world))[:3] == ["2C", "3C", "KC"]


async def test_a_second_tap_in_one_turn_is_not_a_second_card(world, deal):
    await deal(world.ann, world.bob, world.cat)
    await world.wait(3 * PAUSE)
    panel = world.private(world.cat)
    for button in ids(panel, ":card:")[::-1]:
        world.send_click(world.cat, panel, button)
    await world.env.settle()
    await world.wait(PAUSE)
    assert "AC" in await played(world) and "KC" not in await played(world)


async def test_the_rest_is_played_out_when_no_play_could_change_a_score(world, deal):
    await deal(world.ann, world.bob, hands=ALL_THE_TOP_CARDS, target=10)
    await world.wait(PAUSE)
    (hand,) = (await view_of(world)).history
    assert hand.scores == (0, 26, 26, 26)
    for message in (world.board(), world.private(world.bob)):
        assert "played themselves" in text(message) and "shot the moon" in alt_text(message)
