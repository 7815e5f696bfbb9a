"""Who played what. Seats change hands, and whoever sits in one now did not always.

A hand is given by its index, from 0. Each function that returns a scene gives the same scene with
other people in its seats, so that whatever names a seat's player names the right one.
"""

from dataclasses import replace
from itertools import groupby

from bot.sessions.scene import Scene
from bot.sessions.table import Table
from engines.game import DEALER
from engines.hearts.view import View
from storage.tables.games import Participant


def moves_in(table: Table, hand: int) -> slice:
    """Where a hand's passes and plays lie among the game's moves."""
    deals = [index for index, (seat, _) in enumerate(table.sitters) if seat == DEALER]
    dealt_at, end = [*deals, len(table.sitters), len(table.sitters)][hand : hand + 2]
    return slice(dealt_at + 1, end)


def of_seat(scene: Scene[View], seat: int, hand: int | None = None) -> list[Participant]:
    """Who moved from a seat in a hand, or the whole game, in order. A return is named again."""
    return [player for player, _ in groupby(_movers(scene, hand)[seat])]


def at_pass(scene: Scene[View], hand: int) -> Scene[View]:
    return _at_move(scene, hand, 0)


def at_trick(scene: Scene[View], hand: int, trick: int) -> Scene[View]:
    passed = scene.view.rules.direction(hand + 1) != "hold"
    return _at_move(scene, hand, passed + trick)


def at_end(scene: Scene[View], hand: int | None = None) -> Scene[View]:
    """The scene with each seat given to whoever last moved from it, in a hand or the game."""
    return replace(scene, seats=tuple(own[-1] for own in _movers(scene, hand)))


def _at_move(scene: Scene[View], hand: int, index: int) -> Scene[View]:
    # A hand's last card plays itself, so it goes to whoever played the one before.
    movers = _movers(scene, hand)
    return replace(scene, seats=tuple(own[min(index, len(own) - 1)] for own in movers))


def _movers(scene: Scene[View], hand: int | None) -> list[list[Participant]]:
    """For each seat, who made each of its moves."""
    moves = scene.sitters if hand is None else scene.sitters[moves_in(scene, hand)]
    movers: list[list[Participant]] = [[] for _ in scene.seats]
    for seat, sitter in moves:
        if sitter:
            movers[seat].append(sitter)
    # A seat that has yet to move goes to whoever was dealt in, or in a hand to whoever is there.
    return [
        own or [scene.founders[seat] if hand is None else scene.player(seat)]
        for seat, own in enumerate(movers)
    ]
