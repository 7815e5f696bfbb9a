"""A person's private review of a finished game."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.screens.screen import Block, Divider, Screen, screen
from bot.sessions.scene import Scene
from bot.sessions.session import Session
from bot.words.text import bold, joined, lines, number, say, small
from cogs.hearts import credits, showing
from cogs.hearts.pictures import Fan
from cogs.hearts.reasons import because, evidence
from cogs.hearts.table_text import hand_words, names, trick_words
from cogs.play.notices import heading
from engines.hearts.cards import Card, format_card
from engines.hearts.review import Mistake, costliest_plays
from engines.hearts.view import View
from storage.tables.games import Participant


def study(session: Session, person: Participant) -> list[Mistake]:
    """Slow. It is seeded by the game, so that asking again gives the same answer."""
    return costliest_plays(_own_moves(session, person), Random(session.id))


def _own_moves(session: Session, person: Participant) -> Iterator[tuple[View, Card]]:
    """Each move that this person chose, with what they could see then."""
    state = session.game.start(session.options)
    for (seat, move), mover in zip(session.moves, session.movers, strict=True):
        if mover == person.number:
            yield state.view(seat), move
        state = state.play(seat, move)


def review(scene: Scene[View], mistakes: Sequence[Mistake]) -> Screen:
    title = heading(say("Your costliest plays"))
    if not mistakes:
        return screen(lines(title, say("I found no card of yours that was clearly a mistake.")))
    key = say(
        "Each is judged only on what you could know then. Its cost is an average over the ways "
        "that the hidden cards might have lain. Points that you give a rival count in your favour."
    )
    blocks = [block for mistake in mistakes for block in (Divider(), *_mistake(scene, mistake))]
    return screen(lines(title, small(key)), *blocks)


def _mistake(scene: Scene[View], mistake: Mistake) -> list[Block]:
    view, comparison = mistake
    better, played = comparison.cards
    assert view.trick is not None
    players = credits.at_trick(scene, view.hand_number - 1, len(view.tricks))
    where = say("Hand {hand}, trick {trick}", hand=view.hand_number, trick=len(view.tricks) + 1)
    trick = say("It was your lead.")
    if view.trick.cards:
        trick = say("This trick: {trick}", trick=trick_words(players, view.trick))
    verdict = say(
        "You played {played}, but **{better}** was about {points} points better.",
        played=format_card(played),
        better=format_card(better),
        points=number(comparison.gap, 1),
    )
    illegal = tuple(card for card in view.hand if card not in view.legal)
    fan = Fan(places=view.hand, held=view.hand, dimmed=illegal, raised=(better,))
    words = lines(trick, say("Your hand: {cards}", cards=hand_words(scene, view.hand)))
    return [
        bold(where),
        showing.earlier(players, view, words, fan),
        lines(
            joined(" ", [verdict, because(comparison, names(players))]),
            small(evidence(comparison, names(players), view.rules)),
        ),
    ]
