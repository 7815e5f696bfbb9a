"""How each seat stands, and the score sheet."""

from collections.abc import Sequence

from bot.screens.paging import pager
from bot.screens.screen import Button, Divider, Picture, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Words, bold, heading, joined, lines, markup, number, say, small
from cogs.hearts import charts, credits
from cogs.hearts.table_text import marks, plain_name, seat_name
from cogs.play.notices import steady_id
from engines.hearts.scoring import Score, Scores, format_score, score_hand
from engines.hearts.view import FinishedHand, Phase, View

_HANDS_A_PAGE = 25
_HANDS_A_PAGE_IN_WORDS = 10


def button(scene: Scene[View]) -> Button | None:
    return Button(say("Scores"), steady_id(scene, "scores")) if scene.view.history else None


def standing(view: View, seat: int) -> Words:
    so_far = total(view, view.totals[seat])
    # What a moon scores is not known until its shooter has chosen.
    if view.phase is Phase.PLAYING and (this_hand := view.points[seat]):
        return say("{total}, and {points} this hand", total=so_far, points=format_score(this_hand))
    return so_far


def total(view: View, score: Score) -> Words:
    text = bold(format_score(score))
    if view.rules.is_complex and abs(score) != score:
        return say("{total} (size {size})", total=text, size=number(abs(score), 1))
    return text


def after_moon(scene: Scene[View], *, subtract: bool) -> list[Words]:
    """What each seat would score, and its total then."""
    view = scene.view
    return [
        small(
            say(
                "{name} scores {points}, for a total of {total}",
                name=plain_name(scene, seat),
                points=format_score(score),
                total=total(view, view.totals[seat] + score),
            )
        )
        for seat, score in enumerate(score_hand(view.rules, view.tricks, subtract=subtract))
    ]


def by_name(scene: Scene[View], scores: Scores) -> Words:
    named = enumerate(map(format_score, scores))
    # At the start of a line, a score would seem to belong to the name after it.
    pair = "{} {}" if scene.text_view else "{}\u00a0{}"
    return joined(", ", (markup(pair, plain_name(scene, seat), one) for seat, one in named))


def sheet(scene: Scene[View], page: int) -> Screen:
    """Every hand's scores. Page 0 holds the first hands."""
    view = scene.view
    length = _HANDS_A_PAGE_IN_WORDS if scene.text_view else _HANDS_A_PAGE
    last = max(0, len(view.history) - 1) // length
    page = max(0, min(page, last))
    hands = view.history[page * length :][:length]
    moons = any(hand.shooter is not None for hand in hands)
    seats = [
        markup(
            "{} · {}",
            seat_name(scene, seat, credits.of_seat(scene, seat)),
            total(view, view.totals[seat]),
        )
        for seat in view.rules.seats
    ]
    return screen(
        lines(heading(say("Scores")), *seats),
        Divider(),
        _in_words(scene, hands) if scene.text_view else _in_figures(scene, hands),
        small(say("☾ marks whoever shot the moon.")) if moons and not scene.text_view else None,
        _diagram(credits.at_end(scene)),
        pager(lambda to: steady_id(scene, "sheet", to), page, more=page < last),
        None if scene.sealed else row(Button(say("Past hands"), steady_id(scene, "hands"))),
    )


def _in_words(scene: Scene[View], hands: Sequence[FinishedHand]) -> Words:
    return lines(
        *(
            say(
                "Hand {number}: {scores}.",
                number=hand.number,
                scores=by_name(credits.at_end(scene, hand.number - 1), hand.scores),
            )
            for hand in hands
        )
    )


def _in_figures(scene: Scene[View], hands: Sequence[FinishedHand]) -> Words:
    if not hands:
        return say("No hand was played to its end.")
    cells = [
        [
            format_score(score) + "☾" * (seat == hand.shooter)
            for seat, score in enumerate(hand.scores)
        ]
        for hand in hands
    ]
    if scene.view.rules.is_complex:
        # Columns of complex numbers do not fit across a phone, but a line can wrap.
        marked = (map("{}\u00a0**{}**".format, marks(scene), own) for own in cells)
        pairs = zip(hands, marked, strict=True)
        return lines(*(f"`{hand.number:2}` {' · '.join(own)}" for hand, own in pairs))
    # Its headings are symbols, since columns can line up only if every width is known.
    table = [
        ["#", *marks(scene)],
        *([str(hand.number), *own] for hand, own in zip(hands, cells, strict=True)),
        ["Σ", *map(format_score, hands[-1].totals)],
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return lines("```", *("  ".join(map(str.rjust, line, widths)) for line in table), "```")


def _diagram(scene: Scene[View]) -> Picture | None:
    """The totals of Complex Hearts, in the plane."""
    view = scene.view
    if not (view.rules.is_complex and view.history):
        return None
    paths = tuple(hand.totals for hand in view.history)
    radius = view.rules.radius
    # From far off, the circle that ends the game would leave the paths too small to read.
    near = not view.rules.hands and any(abs(one) > radius / 3 for path in paths for one in path)
    key = joined(
        " ",
        [
            say("Each total's path. The dot nearest to 0 wins."),
            say("The grey disc reaches as far as that dot.") if all(view.totals) else None,
            say("The game ends when a dot leaves the gold circle.") if near else None,
        ],
    )
    now = say("The totals are now: {totals}.", totals=by_name(scene, view.totals))
    alt = joined(" ", [key, now])
    return Picture(
        charts.argand,
        (paths, radius if near else None, marks(scene)),
        alt,
        chart=True,
        caption=small(key),
    )
