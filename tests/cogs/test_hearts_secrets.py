"""Properties of whole hands: nothing private reaches another screen, and old logs replay."""

from dataclasses import replace
from random import Random
from unittest.mock import Mock

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.screens.screen import Picture
from bot.sessions import actions, ahead, automatic
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from bot.words.text import english
from cogs.hearts import board, moves, panel
from cogs.hearts.game import HeartsGame
from engines.game import DEALER
from engines.hearts.rules import Hearts
from storage.tables.games import EventKind, Place, StoredGame
from storage.tables.people import PersonSettings
from tests.engines.hearts.tables import HOUSES, reshuffled

GAME = HeartsGame(Mock(), Mock())
seeded = settings(max_examples=12, derandomize=True, deadline=None, database=None)
any_table = given(st.sampled_from(HOUSES), st.integers(0, 10**6))


def seated(rules, names="ABCDE"):
    options = {**rules.to_options(), "level": "easy", "hands": 2}
    session = Session.empty(GAME, options, Place(1, 1, 1))
    for seat in rules.seats:
        session = actions.join(session, actions.Person(seat + 1, names[seat]))
    return actions.fill_and_start(session)


def turns(rules, rng):
    session = automatic.settle(seated(rules), rng)
    while session.decisions:
        yield session
        seat = rng.choice(sorted(session.decisions))
        move = rng.choice(session.position.legal_moves(seat))
        session = actions.move(session, seat + 1, session.decisions[seat], move)
        session = automatic.settle(session, rng)


def screen_of(session, seat):
    scene = scene_for(session, seat)
    return board.table(scene) if seat is None else panel.panel(scene, None)


@seeded
@any_table
def test_a_picked_or_chosen_card_changes_no_screen_but_its_own(rules, seed):
    rng = Random(seed)
    for session in list(turns(rules, rng))[::3]:
        seat = rng.choice(rules.seats)
        view = session.position.view(seat)
        if (view.trick and seat not in view.to_act) or (view.legal and not view.trick):
            card = rng.choice(view.hand)
            picked = moves.tap_card(session, seat + 1, session.turns_taken(seat), card)
            for reader in (None, *rules.seats):
                same = screen_of(picked, reader) == screen_of(session, reader)
                assert same == (reader != seat)


@seeded
@any_table
def test_no_screen_or_picture_depends_on_a_card_that_its_reader_cannot_see(rules, seed):
    rng = Random(seed)
    for session in list(turns(rules, rng))[::3]:
        seat = rng.choice(rules.seats)
        other_deal = replace(session, state=reshuffled(session.position, seat, rng))
        for reader in (None, seat):
            assert screen_of(other_deal, reader) == screen_of(session, reader)


@seeded
@any_table
def test_a_log_with_a_tap_for_every_card_replays_as_it_was_written(rules, seed):
    """That is how a game is stored if nothing played itself, as in every earlier release."""
    rng, session = Random(seed), seated(rules)
    game = Hearts(session.position.rules)
    while game.to_act():
        seat = min(game.to_act())
        move = game.deal(rng) if seat == DEALER else rng.choice(game.legal_moves(seat))
        mover = None if seat == DEALER else session.player(seat)
        game, session = game.play(seat, move), session.record(EventKind.MOVE, seat, mover, move)
    facts = session.options, session.place, session.origin, session.clock, None, None
    stored = StoredGame(1, "hearts", 1, *facts, session.participants, session.unsaved)
    replayed = Session.replay(GAME, stored)
    assert replayed.position == game and not replayed.automatic and not replayed.played_out


@seeded
@any_table
def test_every_turn_with_one_legal_card_plays_itself_and_no_other_does(rules, seed):
    for session in turns(rules, Random(seed)):
        forced = [len(session.position.legal_moves(seat)) == 1 for seat in session.decisions]
        assert bool(ahead.pending(session, lambda _: PersonSettings())) == any(forced)


def test_a_name_that_cannot_be_drawn_gets_a_mark_that_the_text_repeats():
    session = automatic.settle(seated(HOUSES[0], ["Ann", "山田", "Al", "Zoë"]), Random(0))
    (picture,) = (one for one in screen_of(session, 0).blocks if isinstance(one, Picture))
    assert [seat.name for seat in picture.arguments[1].seats] == ["Ann", "[2]", "Al", "Zoë"]
    assert english(picture.caption) == "-# `2` 山田"
