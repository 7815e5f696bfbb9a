"""How each seat stands, and the score sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.screens.paging import pager
from bot.screens.screen import Button, Divider, Picture, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Words, bold, heading, joined, lines, markup, number, say, small
from cogs.hearts import charts, credits
from cogs.hearts.table_text import marks, names, plain_name, seat_name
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


def after_moon(scene: Scene[View], *, subtract: bool) -> Iterator[Words]:
    """What each seat would score, and its total then."""
    view = scene.view
    for seat, score in enumerate(score_hand(view.rules, view.tricks, subtract=subtract)):
        line = say(
            "{name} scores {points}, for a total of {total}",
            name=plain_name(scene, seat),
            points=format_score(score),
            total=total(view, view.totals[seat] + score),
        )
        yield small(line)


def sheet(scene: Scene[View], page: int) -> Screen:
    """Every hand's scores. Page 0 holds the first hands."""
    view = scene.view
    # Columns of complex numbers do not fit across a phone, but a sentence can wrap.
    in_words = scene.text_view or view.rules.is_complex
    length = _HANDS_A_PAGE_IN_WORDS if in_words else _HANDS_A_PAGE
    last = max(0, len(view.history) - 1) // length
    page = max(0, min(page, last))
    hands = view.history[page * length :][:length]
    moons = any(hand.shooter is not None for hand in hands)
    seats = [
        joined(" · ", [seat_name(scene, seat, credits.of_seat(scene, seat)), total(view, own)])
        for seat, own in enumerate(view.totals)
    ]
    return screen(
        lines(heading(say("Scores")), *seats),
        Divider(),
        lines(*(_in_words(scene, hand) for hand in hands)) if in_words else _table(scene, hands),
        small(say("☾ marks whoever shot the moon.")) if moons else None,
        _diagram(credits.at_end(scene)),
        pager(lambda to: steady_id(scene, "sheet", to), page, more=page < last),
        None if scene.sealed else row(Button(say("Past hands"), steady_id(scene, "hands"))),
    )


def _cells(scores: Scores, shooter: int | None = None) -> list[str]:
    return [format_score(score) + "☾" * (seat == shooter) for seat, score in enumerate(scores)]


def _by_name(scene: Scene[View], cells: Sequence[str]) -> Words:
    # At the start of a line, a score would seem to belong to the name after it.
    pair = "{} {}" if scene.text_view else "{}\u00a0{}"
    return joined(", ", map(partial(markup, pair), names(scene), cells))


def _in_words(scene: Scene[View], hand: FinishedHand) -> Words:
    scores = _by_name(credits.at_end(scene, hand.number - 1), _cells(hand.scores, hand.shooter))
    return say("Hand {number}: {scores}.", number=hand.number, scores=scores)


def _table(scene: Scene[View], hands: Sequence[FinishedHand]) -> Words:
    """Its headings are symbols, since columns can line up only if every width is known."""
    if not hands:
        return say("No hand was played to its end.")
    table = [
        ["#", *marks(scene)],
        *([str(hand.number), *_cells(hand.scores, hand.shooter)] for hand in hands),
        ["Σ", *_cells(hands[-1].totals)],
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
    notes = [
        say("Each total's path. The dot nearest to 0 wins."),
        say("The grey disc reaches as far as that dot.") if all(view.totals) else None,
        say("The game ends when a dot leaves the gold circle.") if near else None,
    ]
    now = say("The totals are now: {totals}.", totals=_by_name(scene, _cells(view.totals)))
    key, alt = small(joined(" ", notes)), joined(" ", [*notes, now])
    drawn = paths, radius if near else None, marks(scene)
    return Picture(charts.argand, drawn, alt, chart=True, caption=key)
