"""The score sheet, and the look back at a finished hand."""

from bot.sessions.session import Session
from cogs.common.notices import name_of
from cogs.common.screen import Block, Picture, lines
from cogs.hearts import charts, pictures
from cogs.hearts.words import seat_name, trick_words
from engines.hearts.cards import SEAT_MARKS, SEATS, format_cards
from engines.hearts.scoring import Score, Scores, format_score
from engines.hearts.view import FinishedHand, Phase, View

_HANDS_ON_THE_SHEET = 8


def standing(view: View, seat: int, this_hand: Score) -> str:
    total = view.totals[seat]
    text = f"**{format_score(total)}**"
    if view.rules.is_complex and total.imag:
        text += f" (size {abs(total):.0f})"
    if this_hand and view.phase is not Phase.OVER:
        text += f", and {format_score(this_hand)} this hand"
    return text


def sheet(session: Session, view: View) -> str | None:
    if not view.history:
        return None
    last = view.history[-1]
    moon = None if last.shooter is None else f"🌙 {name_of(session, last.shooter)} shot the moon!"
    table = [
        ["Hand", *SEAT_MARKS],
        *(
            [str(hand.number), *map(format_score, hand.scores)]
            for hand in view.history[-_HANDS_ON_THE_SHEET:]
        ),
        ["Total", *map(format_score, last.totals)],
    ]
    if view.rules.is_complex:
        # Four complex numbers do not fit across a phone, so the seats run down the side.
        table = [
            ["", f"Hand {last.number}", "Total"],
            *map(list, zip(SEAT_MARKS, table[-2][1:], table[-1][1:], strict=True)),
        ]
    widths = [max(len(cell) for cell in column) for column in zip(*table, strict=True)]
    text = ("  ".join(map(str.rjust, line, widths)) for line in table)
    return lines(moon, "```", *text, "```")


def scoreboard(session: Session, view: View) -> list[Block]:
    text = sheet(session, view)
    if text is None or not view.rules.is_complex:
        return [text] if text else []
    paths = tuple(hand.totals for hand in view.history)
    radius = None if view.rules.hands else view.rules.radius
    alt = f"Each total's path in the complex plane. Now: {_by_seat(paths[-1])}."
    return [text, Picture(charts.argand, (paths, radius), alt, chart=True)]


def _by_seat(scores: Scores) -> str:
    return ", ".join(
        f"{mark} {format_score(one)}" for mark, one in zip(SEAT_MARKS, scores, strict=True)
    )


def finished_hand(session: Session, index: int) -> list[Block]:
    """All four hands, and the tricks."""
    history: tuple[FinishedHand, ...] = session.position.view(None).history
    if not history:
        return ["No hand was played to its end."]
    hand = history[index]
    seats = [
        f"{seat_name(session, seat)} · took **{format_score(hand.scores[seat])}**, "
        f"total {format_score(hand.totals[seat])}{' 🌙' * (seat == hand.shooter)}"
        for seat in SEATS
    ]
    passes = [
        f"{SEAT_MARKS[seat]} {format_cards(gave)}" for seat, gave in enumerate(hand.passes) if gave
    ]
    in_words = lines(
        *(f"{SEAT_MARKS[seat]} was dealt {format_cards(hand.dealt[seat])}" for seat in SEATS),
        *(f"`{number:2}` {trick_words(trick)}" for number, trick in enumerate(hand.tricks, 1)),
    )
    return [
        lines(f"**Hand {hand.number} of {len(history)}**", *seats),
        Picture(pictures.finished_hand, (hand,), in_words, instead=in_words),
        *([f"-# Passed {hand.direction}: {' · '.join(passes)}"] if passes else []),
    ]
