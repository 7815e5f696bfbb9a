import json
import re

import pytest

from bot.sessions import actions
from engines.hearts.cards import DECK, format_card, format_cards
from engines.hearts.rules import Hearts
from tests.cogs.playing import (
    cards,
    has_turn,
    hearts_move,
    host_options,
    leave_table,
    past_hands,
    pick_three,
    play_out_hearts,
    sit_down_to_hearts,
)
from tests.journeys import AS_TEXT, BUTTON, GALLERY, alt_text, ids, labels, parts, refusal, text


async def view_of(world, seat=None):
    return (await world.bot.sessions.get(1)).position.view(seat)


def plain(message):
    return text(message).replace(AS_TEXT, "")


def cards_in(message):
    """Every card that a message names, be it in text, alt text, a label or an id."""
    raw = json.dumps([top.to_dict() for top in message.components], ensure_ascii=False)
    return {one for one in DECK if format_card(one) in raw or re.search(f'[:"]{one}"', raw)}


async def test_two_people_and_two_bots_play_to_100_without_refresh_or_a_leak(world):
    people = (world.ann, world.bob)
    await sit_down_to_hearts(world, *people, level="classic")
    while any([await hearts_move(world, person) for person in people]):
        views = [await view_of(world, seat) for seat in range(4)]
        if len(views[0].tricks) < 2:
            continue  # The last hand's result may still be on show, with cards from another deal.
        held = [set(view.hand) for view in views]
        assert not re.search("[#*`]", alt_text(world.private(world.ann)))  # Alt has no Markdown.
        assert not cards_in(world.board()) & set().union(*held)
        for seat, person in enumerate(people):
            assert cards_in(world.private(person)) & set().union(*held) == held[seat]
    view = await view_of(world)
    assert max(view.totals) >= 100
    assert [hand.direction for hand in view.history[:4]] == ["left", "right", "across", "hold"]
    (table,) = world.public()
    assert "🏆" in text(table) and "total" in alt_text(table) and "Rating: Ann" in text(table)
    assert "🏆" in text(world.private(world.bob)) and "*" not in alt_text(table)
    assert world.pings() == []


async def test_four_people_pass_at_the_same_moment(world):
    people = (world.ann, world.bob, world.cat, world.mod)
    await sit_down_to_hearts(world, *people)
    assert cards_in(world.board()) == set()
    passes = []
    for seat, person in enumerate(people):
        panel = world.private(person)
        assert cards_in(panel) == set((await view_of(world, seat)).hand)
        three, panel = await pick_three(world, person), world.private(person)
        passes.append((person, panel, ids(panel, ":pass:")[0], three))
    for person, panel, confirm, _ in passes * 2:
        world.send_click(person, panel, confirm)
    await world.env.settle()
    for seat, person in enumerate(people):
        buttons = parts(world.private(person), BUTTON)
        given = f"From {people[seat - 1].name}: {format_cards(passes[seat - 1][-1])}"
        assert given in alt_text(world.private(person))
    assert [cards(panel) for panel in map(world.private, people) if has_turn(panel)] == [["2C"]]
    assert all(one["label"].endswith(AS_TEXT) for one in buttons[:13])


async def test_a_restart_in_mid_hand_loses_nothing_and_old_panels_work(world):
    await sit_down_to_hearts(world, world.ann, world.bob, hands=1)
    for person in (world.ann, world.bob) * 3:
        await hearts_move(world, person)
    before = await view_of(world, 0)
    await world.restart()
    assert await view_of(world, 0) == before
    mover, other = (world.ann, world.bob) if 0 in before.to_act else (world.bob, world.ann)
    while await hearts_move(world, mover):
        pass
    assert [who for who, _ in world.pings()].count(other.id) == 1
    await world.tap(other, world.private(other), "Refresh")
    await play_out_hearts(world, world.ann, world.bob)
    assert "Rematch" in labels(world.board())


async def test_when_a_token_has_lapsed_its_owner_is_pinged_on_their_turn(world):
    await sit_down_to_hearts(world, world.ann, world.bob, clock="30m", hands=1)
    await world.wait(1000)
    await hearts_move(world, world.ann)
    assert [who for who, _ in world.pings()] == []
    await hearts_move(world, world.bob)
    await hearts_move(world, world.bob if 1 in (await view_of(world)).to_act else world.ann)
    await world.wait(1000)
    earlier = world.pings()
    mover, other = (
        (world.ann, world.bob) if 0 in (await view_of(world)).to_act else (world.bob, world.ann)
    )
    while await hearts_move(world, mover):
        pass
    ((who, ping),) = [one for one in world.pings() if one not in earlier]
    assert who == other.id and "My hand" in ping
    await other.slash(world.channel, "hearts hand")
    assert await hearts_move(world, other)


async def test_my_hand_keeps_one_panel_and_is_for_players_only(world):
    await sit_down_to_hearts(world, world.ann)
    await world.tap(world.ann, world.board(), "My hand")
    await world.ann.slash(world.channel, "hearts hand")
    assert len(world.channel.history(viewer=world.ann)) == 2
    assert "You hold no cards" in refusal(await world.tap(world.cat, world.board(), "My hand"))
    assert "no cards" in refusal(await world.cat.slash(world.channel, "hearts hand"))


async def test_a_bot_holds_an_idle_players_seat_until_they_return(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    await hearts_move(world, world.ann)
    await world.wait(200)
    assert [who for who, _ in world.pings()] == [world.bob.id]
    await world.wait(110)
    assert "Away: **Bob**" in text(world.board())
    assert await hearts_move(world, world.ann)
    await world.tap(world.bob, world.private(world.bob), "I'm back")
    assert "Away" not in text(world.board())
    while await hearts_move(world, world.ann):
        pass
    assert await hearts_move(world, world.bob)


async def test_leaving_returning_and_taking_over(world):
    await sit_down_to_hearts(world, world.ann, world.bob, hands=1)
    await leave_table(world, world.ann)
    assert "Nutmeg 🤖" in alt_text(world.board())
    assert cards_in(world.private(world.ann)) == set()
    table = world.board()
    elsewhere = world.send_click(world.ann, table, "hearts:seat:1:2")
    await world.env.settle()
    assert "old seat" in refusal(elsewhere)
    await world.tap(world.ann, table, "Join")
    assert "Ann · " in alt_text(world.board())

    await world.ann.slash(world.channel, "game resign")
    await world.wait(305)
    await world.tap(world.cat, world.board(), "Join")
    assert len(ids(world.private(world.cat))) == 3
    await world.tap(world.cat, world.private(world.cat), "Nutmeg: 0")
    assert "taken your seat" in refusal(await world.tap(world.ann, world.board(), "Join"))

    await play_out_hearts(world, world.bob, world.cat)
    (ratings,) = re.findall("Rating: .*", text(world.board()))
    assert "Bob" in ratings and "Cat" not in ratings
    assert "Ann" not in ratings  # She left before she had begun.


async def test_a_table_that_everyone_has_left_ends(world):
    await sit_down_to_hearts(world, world.ann, world.bob)
    await leave_table(world, world.bob)
    await world.tap(world.ann, world.board(), "Leave")
    assert "My hand" in labels(world.board())
    await world.tap(world.ann, world.private(world.ann), "Leave and end it")
    assert "Everyone has left" in text(world.board())


async def test_the_host_sets_the_rules_behind_options(world):
    await world.ann.slash(world.channel, "hearts play", rules="omnibus", target=75)
    assert "Omnibus Hearts, to 75 points" in text(world.board())
    for person in (world.bob, world.cat, world.mod):
        await world.tap(person, world.board(), "Join")
    assert "full" in refusal(await world.tap(world.person("Dee"), world.board(), "Join"))
    assert not ids(await host_options(world, world.bob))
    picked = world.send_click(
        world.bob, world.board(), "hearts:rules:1:variant", values=["complex"]
    )
    await world.env.settle()
    assert "host" in refusal(picked)
    assert "host" in refusal(await world.tap(world.bob, world.board(), "Start"))
    await world.tap(world.ann, world.board(), "Leave")
    await world.pick(
        world.bob, await host_options(world, world.bob), "house", "passing", "ten_doubles"
    )
    await world.pick(world.bob, world.private(world.bob), ":level", "easy")
    await world.pick(world.bob, world.private(world.bob), "length", "for 4")
    assert "4 hands · 10♣ doubles its taker's hand · No passing · 1 bot (Easy)" in text(
        world.board()
    )
    await world.restart()
    await world.tap(world.bob, world.private(world.bob), "Start")
    assert cards(world.private(world.bob))
    rules = (await view_of(world)).rules
    assert (rules.variant, rules.hands, rules.passing, rules.ten_doubles) == (
        "omnibus",
        4,
        False,
        True,
    )


@pytest.mark.parametrize(
    "options", [{"target": 50, "hands": 2}, {"level": "easy", "aggression": 9}]
)
async def test_options_that_clash_are_refused(world, options):
    assert "`" in refusal(await world.ann.slash(world.channel, "hearts play", **options))


async def test_complex_hearts_has_an_argand_scoreboard_and_past_hands_for_anyone(world):
    await sit_down_to_hearts(world, world.ann, rules="complex", level="medium", hands=2)
    await play_out_hearts(world, world.ann)
    await world.tap(world.cat, world.board(), "Scores")
    assert "nearest to 0 wins" in alt_text(world.private(world.cat))
    await past_hands(world, world.cat)
    assert "Hand 2 of 2" in text(world.private(world.cat))
    await world.tap(world.cat, world.private(world.cat), "Back")
    assert "Hand 1 of 2" in text(world.private(world.cat))
    assert alt_text(world.private(world.cat)).count("began play with") == 4


async def test_a_complex_shooter_chooses_how_to_score(world, monkeypatch):
    by_suit = "/".join(" ".join(DECK[at : at + 13]) for at in range(0, 52, 13))
    monkeypatch.setattr(Hearts, "deal", lambda *_: by_suit)
    await world.ann.slash(world.channel, "hearts play", rules="complex", level="easy", hands=1)
    await world.pick(world.ann, await host_options(world, world.ann), "house", "passing")
    await world.tap(world.ann, world.board(), "Start")
    await hearts_move(world, world.ann)
    # With every trick she has J♦ and 10♣ too: (−13 − 13i − 10) · 2i, or else −10 · 2i.
    panel = world.private(world.ann)
    assert "Add: I score −20i" in labels(panel) and "Ember scores 13+13i" in text(panel)
    assert "has taken 13 hearts, 10♣, J♦, Q♠" in alt_text(panel)
    await world.tap(world.ann, panel, "Subtract: I score 26−46i")
    assert "26−46i, total 26−46i" in alt_text(world.board())
    await world.ann.slash(world.channel, "stats")
    assert "Moons shot: 1" in text(world.board())


async def test_hint_and_undo_are_for_one_person_and_three_bots(world):
    await sit_down_to_hearts(world, world.ann, level="expert", aggression=100)
    panel = world.private(world.ann)
    await world.tap(world.ann, panel, "Hint")
    await world.tap(world.ann, world.private(world.ann), "Take the hint")
    assert "💡 **Pass" in text(world.private(world.ann))
    assert "not gain it" in text(world.board())
    await world.tap(world.ann, world.board(), "My hand")
    await hearts_move(world, world.ann)
    before = await view_of(world, 0)
    await hearts_move(world, world.ann)
    await world.tap(world.ann, world.private(world.ann), "Undo")
    assert await view_of(world, 0) == before
    await world.tap(world.ann, world.private(world.ann), "Hint")
    await world.tap(world.ann, world.private(world.ann), "More")
    advice = world.private(world.ann)
    assert all(format_card(one) in text(advice) for one in before.legal) and parts(advice, GALLERY)

    await world.bot.sessions.apply(1, lambda now: actions.take_seat(now, actions.Person(5, "Cat")))
    await world.tap(world.ann, world.board(), "My hand")
    assert "Hint" not in labels(world.private(world.ann))


async def test_someone_who_left_the_lobby_is_no_part_of_the_game(world):
    await world.ann.slash(world.channel, "hearts play", level="easy", hands=1)
    for button in ("Join", "Leave"):
        await world.tap(world.bob, world.board(), button)
    await world.tap(world.ann, world.board(), "Start")
    assert "Hint" in labels(world.private(world.ann))
    await play_out_hearts(world, world.ann)
    await world.ann.slash(world.channel, "game history")
    assert "against Ember 🤖, Saffron 🤖 and Willow 🤖" in text(world.private(world.ann))
