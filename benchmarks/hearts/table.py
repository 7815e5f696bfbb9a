"""A hand's cost in taps, and in drawing. `python -m benchmarks.hearts.table`"""

import time
from collections import Counter
from random import Random
from statistics import fmean, quantiles
from unittest.mock import Mock

import typer

from benchmarks.sampling import standard_error
from bot.screens.screen import Picture
from bot.sessions import actions, ahead, automatic
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from bot.words.languages import ENGLISH
from cogs.hearts import panel
from cogs.hearts.game import HeartsGame
from engines.hearts import players
from storage.tables.games import EventKind, Place
from storage.tables.people import PersonSettings

PASS_TAPS = {"menu": 5, "cards": 4}
"""A menu is opened, ticked three times and confirmed. Cards are tapped and confirmed."""


def dealt(seed, seats):
    options = {"level": "classic", "hands": 1, "players": seats, "passing": seed % 4 != 3}
    lobby = Session.empty(HeartsGame(Mock(), Mock()), options, Place(1, 1, 1))
    lobby = actions.join(lobby, actions.Person(1, f"Player {seed}"))
    return automatic.settle(actions.fill_and_start(lobby), Random(seed))


def play_hand(seed, seats, *, helped):
    """Yields the session at each of the person's turns that needs a tap, and at the end."""
    session, rng = dealt(seed, seats), Random(seed)
    while session.decisions:
        seat = min(session.decisions)
        if helped and (pending := ahead.pending(session, lambda _: PersonSettings())):
            session = session.record(EventKind.MOVE, *pending)
        else:
            if seat == 0:
                yield session
            move = players.choose(session.position.view(seat), "classic", rng)
            session = session.record(EventKind.MOVE, seat, session.player(seat), move)
        if helped:
            session = automatic.settle(session, rng)


def count_taps(seed, *, helped):
    taps = Counter()
    for session in play_hand(seed, 4, helped=helped):
        view = session.position.view(0)
        taps["all"] += 1 if view.trick else PASS_TAPS["cards" if helped else "menu"]
        taps["forced"] += len(view.legal) == 1
    return taps


def mean(samples):
    return f"{fmean(samples):.2f} ± {standard_error(samples):.2f}"


def main(hands: int = 200) -> None:
    """Everyone plays as `classic` does, and one hand in four is a hold."""
    for name, helped in (("A menu, and a tap for every card", False), ("This table", True)):
        taps = [count_taps(seed, helped=helped) for seed in range(hands)]
        every, forced = (mean([one[kind] for one in taps]) for kind in ("all", "forced"))
        print(f"{name}: {every} taps a hand, {forced} of them for a forced card")
    for seats in (3, 4, 5):
        times, sizes = [], []
        for seed in range(hands // 4):
            for session in play_hand(seed, seats, helped=True):
                blocks = panel.panel(scene_for(session, 0), None).blocks
                (picture,) = (one for one in blocks if isinstance(one, Picture))
                began = time.process_time()
                sizes.append(len(picture.draw(*picture.arguments, ENGLISH)) / 1000)
                times.append(1000 * (time.process_time() - began))
        warm = times[len(times) // 2 :]  # By then nearly every sprite has been drawn once.
        print(
            f"{seats} seats, {len(warm)} panels: {mean(warm)} ms, 99% within "
            f"{quantiles(warm, n=100)[-1]:.1f}; {mean(sizes)} kB, at most {max(sizes):.1f}"
        )


if __name__ == "__main__":
    typer.run(main)
