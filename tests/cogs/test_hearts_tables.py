"""Tables of three and five, and what a table says about hands that are over."""

import re

import pytest

from bot.sessions.scene import scene_for
from engines.hearts import review
from engines.hearts.cards import format_card
from engines.hearts.rules import Hearts
from tests.cogs.playing import (
    hearts_move,
    host_options,
    is_passing,
    leave_table,
    past_hands,
    play_out_hearts,
    sit_down_to_hearts,
)
from tests.cogs.test_hearts import plain, view_of
from tests.journeys import GALLERY, alt_text, ids, labels, parts, refusal, text

# North has every club, and East and South can discard all the points in seven tricks.
EARLY_END = (
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC/"
    "2D 3D 4D 5D 6D 7D 8H 9H TH JH QH KH AH/"
    "8D 9D TD JD QD KD QS 2H 3H 4H 5H 6H 7H/"
    "AD 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS AS"
)


async def play_until(world, done, *people):
    while not done(await view_of(world)):
        assert any([await hearts_move(world, person) for person in people])


async def take_a_hint(world, person):
    await world.tap(person, world.private(person), "Hint")
    if "Take the hint" in labels(world.private(person)):
        await world.tap(person, world.private(person), "Take the hint")
    return world.private(person)


async def test_three_friends_play_a_rated_game_with_no_bot(world):
    people = (world.ann, world.bob, world.cat)
    await sit_down_to_hearts(world, *people, players=3, hands=1)
    assert "🤖" not in text(world.board()) and "Join" not in labels(world.board())
    assert len((await view_of(world, 2)).hand) == 17
    await play_out_hearts(world, *people)
    assert re.search(r"Rating: Ann .*Bob .*Cat", text(world.board()))


async def test_the_host_makes_room_for_a_fifth(world):
    dee = world.person("Dee")
    await world.ann.slash(world.channel, "hearts play", hands=1)
    for person in (world.bob, world.cat, world.mod):
        await world.tap(person, world.board(), "Join")
    options = await host_options(world, world.ann)
    assert "must leave first" in refusal(await world.pick(world.ann, options, "players", "3"))
    await world.pick(world.ann, options, "players", "5")
    assert "2♦ and 2♣ are left out" in plain(world.private(world.ann))
    await world.tap(dee, world.board(), "Join")
    await world.restart()
    await world.tap(world.ann, world.board(), "Start")
    people = (world.ann, world.bob, world.cat, world.mod, dee)
    for person in people[1:]:
        await world.tap(person, world.board(), "My hand")
    assert "left**, to **Ann**" in text(world.private(dee))
    await play_out_hearts(world, *people)
    assert re.search(r"Rating: (.* \d+ \(.*){5}", text(world.board()))


async def test_five_pass_two_seats_along_and_every_hand_is_on_the_score_sheet(world):
    await sit_down_to_hearts(world, world.ann, players=5, hands=4)
    for number, way in enumerate(["left", "right", "two seats left", "two seats right"], 1):
        await play_until(world, lambda view, number=number: view.hand_number == number, world.ann)
        taker = ["Ember", "Pepper", "Saffron", "Willow"][number - 1]
        assert f"cards {way}**, to **{taker}**" in text(world.private(world.ann))
    await hearts_move(world, world.ann)
    await world.tap(world.ann, world.private(world.ann), "Undo")
    await world.tap(world.ann, world.private(world.ann), "Take the move back")
    await world.tap(world.ann, world.board(), "My hand")
    assert is_passing(world.private(world.ann)) and not ids(world.private(world.ann), ":pass:")

    await play_until(world, lambda view: len(view.tricks) > 1, world.ann)
    await world.tap(world.ann, world.private(world.ann), "Scores")
    sheet = [line.replace("☾", "").split() for line in text(world.private(world.ann)).splitlines()]
    for hand in (await view_of(world)).history:
        assert [str(hand.number), *map(str, hand.scores)] in sheet
    await world.tap(world.ann, world.private(world.ann), "Past hands")
    assert "Hand 3 of 4" in text(world.private(world.ann))


async def test_the_lobby_explains_complex_hearts(world):
    await world.ann.slash(world.channel, "hearts play", rules="complex", target=60)
    lobby = text(await host_options(world, world.bob))
    assert "nearest to zero wins" in lobby and "*size*" in lobby and "*radius*, 60" in lobby


async def test_a_hand_that_ends_early_says_so_and_shows_who_took_what(world, monkeypatch):
    monkeypatch.setattr(Hearts, "deal", lambda *_: EARLY_END)
    monkeypatch.setattr(Hearts, "formalities", lambda _: ())
    people = (world.ann, world.bob, world.cat)
    await world.ann.slash(world.channel, "hearts play", level="easy")
    await world.pick(
        world.ann, await host_options(world, world.ann), "house", "passing", "first_trick_points"
    )
    for person in people[1:]:
        await world.tap(person, world.board(), "Join")
    await world.tap(world.ann, world.board(), "Start")
    for person in people[1:]:
        await world.tap(person, world.board(), "My hand")
    for person in people * 7:
        panel = world.private(person)
        await person.click(panel, custom_id=ids(panel, ":card:")[-1])
    for message in (world.board(), world.private(world.bob)):
        assert "Ann took 13 hearts, Q♠: 0, total 0\nBob took nothing: +26" in alt_text(message)
        assert "ended early, after 7 tricks" in text(message)
        assert "Last trick" not in alt_text(message)


async def test_whoever_played_is_credited(world):
    await sit_down_to_hearts(world, world.ann, world.bob, hands=3)
    await play_until(world, lambda view: view.hand_number == 2 and view.trick, world.ann, world.bob)
    await leave_table(world, world.bob)
    assert "From Bob" in alt_text(world.private(world.ann))
    assert "Tap **Join**" in refusal(await world.tap(world.bob, world.board(), "My hand"))
    await play_until(world, lambda view: view.hand_number == 3, world.ann)
    await world.tap(world.ann, world.board(), "Leave")
    await world.tap(world.ann, world.private(world.ann), "Leave and end it")
    assert "Ann took" in alt_text(world.board()) and "Nutmeg" not in alt_text(world.board())

    await past_hands(world, world.cat)
    assert "`B` **Bob**, then **Ember** 🤖 · took" in text(world.private(world.cat))
    await world.tap(world.cat, world.private(world.cat), "Back")
    first = world.private(world.cat)
    assert "`B` **Bob** · took" in text(first) and "Ember" not in text(first) + alt_text(first)


async def test_a_passer_by_sees_this_hands_points_and_costs_a_lone_player_nothing(world):
    await sit_down_to_hearts(world, world.ann)
    await play_until(world, lambda view: any(view.points[1:]), world.ann)
    points = (await view_of(world)).points
    seat = max((1, 2, 3), key=points.__getitem__)
    assert "Tap **Join**" in refusal(await world.tap(world.cat, world.board(), "My hand"))
    await world.tap(world.cat, world.board(), "Join")
    offer = labels(world.private(world.cat))[seat - 1]
    assert offer.endswith(f": 0, and {points[seat]} this hand")
    await world.tap(world.cat, world.private(world.cat), offer)
    assert "Hint" not in labels(world.private(world.ann))
    await leave_table(world, world.cat)
    assert {"Hint", "Undo"} <= set(labels(world.private(world.ann)))


@pytest.mark.parametrize("players", [3, 5])
async def test_a_hint_is_in_the_panel_for_one_turn(world, players):
    await sit_down_to_hearts(world, world.ann, players=players, rules="omnibus")
    panel = await take_a_hint(world, world.ann)
    assert "💡 **Pass" in text(panel) and is_passing(panel)
    await hearts_move(world, world.ann)
    assert "💡" not in text(world.private(world.ann))
    while len((await view_of(world, 0)).legal) < 3:
        await hearts_move(world, world.ann)
    panel = await take_a_hint(world, world.ann)
    assert re.search(r"💡 \*\*Play \S+\.\*\*", text(panel))
    await world.tap(world.ann, panel, "More")
    panel = world.private(world.ann)
    assert "high cards" in alt_text(panel)
    figures = [float(one) for one in re.findall("\u00a0\\+([\\d.]+)", text(panel))]
    assert len(figures) == len((await view_of(world, 0)).legal) - 1 and figures == sorted(figures)
    await world.tap(world.ann, panel, "Back to my hand")
    assert len(world.channel.history(viewer=world.ann)) == 2


async def test_a_review_is_private_and_history_steps_trick_by_trick(world, monkeypatch):
    monkeypatch.setattr(review, "STUDY_DEALS", 100)
    monkeypatch.setattr(review, "NEGLIGIBLE", 0.0)
    await sit_down_to_hearts(world, world.ann, hands=1)
    early = world.send_click(world.ann, world.board(), "hearts:review:1")
    await world.env.settle()
    assert refusal(early)
    await play_out_hearts(world, world.ann)
    [hand] = (await view_of(world)).history
    assert "played none" in refusal(await world.tap(world.cat, world.board(), "Review"))
    await world.tap(world.ann, world.board(), "Review")
    shown = world.private(world.ann)
    found = re.findall(r"trick (\d+)\*\*\nYou played (\S+),", plain(shown))
    assert len(found) == len(parts(shown, GALLERY)) == 3
    for number, card in found:
        assert card == format_card(dict(hand.tricks[int(number) - 1].plays())[0])

    await world.ann.slash(world.channel, "game history")
    await world.pick(world.ann, world.private(world.ann), "open", "1")
    for number in (1, 2):
        await world.tap(world.ann, world.private(world.ann), "Next")
        step = world.private(world.ann)
        assert f"Hand 1, trick {number}" in text(step) and "Review" in labels(step)
        assert all(format_card(card) in alt_text(step) for card in hand.tricks[number - 1].cards)


async def test_a_screen_reader_gets_it_all_in_words(world, monkeypatch):
    monkeypatch.setattr(review, "STUDY_DEALS", 100)
    monkeypatch.setattr(review, "NEGLIGIBLE", 0.0)
    await world.ann.slash(world.channel, "me", view="text")
    await sit_down_to_hearts(world, world.ann, players=3, hands=1, rules="complex")
    await play_until(world, lambda view: len(view.tricks) > 1, world.ann)
    panel, hand = await take_a_hint(world, world.ann), (await view_of(world, 0)).hand
    assert f"Your hand: {' '.join(map(format_card, hand))}" in plain(panel)
    assert "Last trick: " in text(panel) and "·" not in labels(panel)
    await play_out_hearts(world, world.ann)
    for button, words in [
        ("Review", "You played"),
        ("Scores", "Hand 1: Ann "),
        ("Past hands", "Trick 1: "),
    ]:
        message = world.private(world.ann) if button == "Past hands" else world.board()
        await world.tap(world.ann, message, button)
        assert words in text(world.private(world.ann))
        assert not parts(world.private(world.ann), GALLERY)
    await world.tap(world.ann, world.private(world.ann), "Trick by trick")
    assert "took it" in text(world.private(world.ann))


async def test_a_hint_is_not_shown_to_another_seat_that_is_passing_too(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    # As when Bob takes a bot's seat after Ann has asked, and before that bot has passed.
    await world.bot.get_cog("HeartsCog").hint(scene_for(await world.bot.sessions.get(1), 0))
    for person in (world.ann, world.bob):
        await world.tap(person, world.board(), "My hand")
    assert "💡" in text(world.private(world.ann)) and "💡" not in text(world.private(world.bob))
