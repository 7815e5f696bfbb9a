"""A scene as one picture, with the words that stand in for it and keep every fact."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import repeat

from bot.screens.screen import Picture
from bot.sessions.scene import Scene
from bot.words.text import Words, bold, joined, lines, plural, say, say_as
from cogs.hearts import credits, pictures, scores
from cogs.hearts.felt import Felt, Seat
from cogs.hearts.pictures import Fan
from cogs.hearts.results import HandResult, ResultRow
from cogs.hearts.table_text import (
    drawn_name,
    hand_words,
    key_to_marks,
    moon_line,
    names,
    plain_name,
    trick_words,
)
from cogs.play.notices import name_of
from engines.hearts import scoring
from engines.hearts.cards import HEARTS, Cards, format_card, format_cards, in_order, without
from engines.hearts.options import PASS_OFFSETS, Rules
from engines.hearts.scoring import format_score
from engines.hearts.tricks import Trick, hearts_broken
from engines.hearts.view import FinishedHand, Phase, View


def picture(scene: Scene[View], fan: Fan | None = None) -> Picture:
    """The table and a seat's cards. Between hands, the result takes the table's place."""
    view, result, words = scene.view, None, list[Words]()
    view = replace(view, to_act=frozenset()) if scene.ending else view
    if result_is_news(scene):
        result = _result(scene, view.history[-1])
        words.append(_result_words(scene, view.history[-1]))
    table = felt_of(view, _drawn_names(scene)) if view.trick or not result else None
    if table:
        words.append(_table_words(scene))
    if view.phase is Phase.CHOOSING:
        result, table = _result(scene, None), None
    if fan:
        passers = credits.at_pass(scene, len(view.history))
        giver = view.rules.giver(view.seat or 0, view.direction)
        words.append(_fan_words(scene, fan, name_of(passers, giver)))
        fan = replace(fan, giver=drawn_name(passers, giver)) if fan.received else fan
    pictured = [scene, credits.at_end(scene, result.number - 1)] if result else [scene]
    return Picture(
        pictures.draw,
        (result, table, fan),
        alt=lines(*reversed(words)),  # A long one is cut short, so the seat's own cards lead.
        instead=lines(*words),
        caption=key_to_marks(pictured),
        takes_language=True,
    )


def earlier(players: Scene[View], view: View, words: Words, raised: Cards = ()) -> Picture:
    """The table at a past moment. `players` gives the names, and `words` stand in for it."""
    fan = Fan(view.hand, view.hand, without(view.hand, *view.legal), raised) if view.hand else None
    parts = None, felt_of(view, _drawn_names(players)), fan
    caption = key_to_marks([players])
    return Picture(pictures.draw, parts, words, words, caption=caption, takes_language=True)


def _drawn_names(scene: Scene[View]) -> list[str]:
    return [drawn_name(scene, seat) for seat in scene.view.rules.seats]


def felt_of(view: View, drawn_names: Sequence[str]) -> Felt:
    seats = map(Seat, drawn_names, map(format_score, view.totals), _taken(view.rules, view.tricks))
    return Felt(
        tuple(seats),
        view.seat or 0,
        view.trick,
        view.tricks[-1] if view.tricks else None,
        view.to_act,
        broken=hearts_broken(view.rules, view.all_tricks),
        pass_offset=PASS_OFFSETS[view.direction] if view.phase is Phase.PASSING else 0,
    )


def result_is_news(scene: Scene[View]) -> bool:
    """Whether the last hand's result is still shown. With no pass, it stays into the play."""
    view = scene.view
    if not view.history or view.phase is not Phase.PLAYING:
        return bool(view.history) and view.phase is not Phase.CHOOSING
    if view.direction != "hold":
        return False
    if scene.seat is None:
        return not view.tricks
    # The opening lead may play itself, and the result must not be gone before it is seen.
    movers = scene.movers[credits.moves_in(scene, len(view.history))]
    return len(view.tricks) < 2 and scene.player(scene.seat).number not in movers


def _taken(rules: Rules, tricks: Sequence[Trick]) -> list[Cards]:
    return list(map(in_order, scoring.cards_taken(rules, tricks)))


def _result(scene: Scene[View], hand: FinishedHand | None) -> HandResult:
    """A finished hand, or with None the open one, whose moon has yet to be scored."""
    rules, facts = scene.view.rules, hand or scene.view
    number = hand.number if hand else scene.view.hand_number
    drawn, taken = _drawn_names(credits.at_end(scene, number - 1)), _taken(rules, facts.tricks)
    gains = map(_gain, hand.scores) if hand else repeat("?")
    places, shooter = scoring.places(rules, facts.totals), scoring.shooter(rules, facts.tricks)
    leads = [hand is not None and place == 1 for place in places]
    rows = list(map(ResultRow, drawn, taken, gains, map(format_score, facts.totals), leads))
    best_first = tuple(rows[seat] for seat in sorted(rules.seats, key=places.__getitem__))
    return HandResult(number, best_first, None if shooter is None else drawn[shooter])


def _gain(score: complex) -> str:
    text = format_score(score)
    return f"+{text}" if text[0] in "123456789" else text


def _result_words(scene: Scene[View], hand: FinishedHand) -> Words:
    players, taken = credits.at_end(scene, hand.number - 1), _taken(scene.view.rules, hand.tricks)
    rows = [
        say(
            "{name} took {cards}: {points}, total {total}",
            name=plain_name(players, seat),
            cards=_taken_words(taken[seat]) or say_as("no scoring card", "nothing"),
            points=_gain(hand.scores[seat]),
            total=scores.total(scene.view, hand.totals[seat]),
        )
        for seat in scene.view.rules.seats
    ]
    over = bold(say("Hand {number} is over.", number=hand.number))
    return lines(over, moon_line(players, hand), *rows)


def _table_words(scene: Scene[View]) -> Words:
    view = scene.view
    titles = [name_of(scene, seat) for seat in view.rules.seats]
    if scene.seat is not None:
        titles[scene.seat] = say("{name} (you)", name=titles[scene.seat])
    hand = len(view.history)
    return table_words(view, titles, lambda trick: names(credits.at_trick(scene, hand, trick)))


def table_words(
    view: View, titles: Sequence[Words], names_in: Callable[[int], Sequence[Words]]
) -> Words:
    """`titles` head the seats' lines, and `names_in` gives those who played to a trick."""
    said: list[Words] = []
    for title, total, taken in zip(
        titles, view.totals, _taken(view.rules, view.tricks), strict=True
    ):
        took = say("has taken {cards}", cards=_taken_words(taken)) if taken else None
        said.append(joined(" · ", [title, scores.total(view, total), took]))
    done = len(view.tricks)
    if view.trick:
        is_broken = hearts_broken(view.rules, view.all_tricks)
        said.append(say("Hearts are broken.") if is_broken else say("Hearts are not broken."))
    if view.tricks:
        last = trick_words(names_in(done - 1), view.tricks[-1])
        said.append(say("Last trick: {trick}", trick=last))
    if view.trick and view.trick.cards:
        said.append(say("This trick: {trick}", trick=trick_words(names_in(done), view.trick)))
    return lines(*said)


def _taken_words(taken: Cards) -> Words:
    count = len(HEARTS.intersection(taken))
    hearts = plural("{count} heart", "{count} hearts", count) if count else None
    return joined(", ", [hearts, *(format_card(card) for card in taken if card not in HEARTS)])


def _fan_words(scene: Scene[View], fan: Fan, giver: Words) -> Words:
    said = [say("Your hand: {cards}", cards=hand_words(scene, fan.held))]
    if fan.received:
        said.append(say("From {name}: {cards}", name=giver, cards=format_cards(fan.received)))
    if fan.raised:
        said.append(say("Picked: {cards}", cards=format_cards(fan.raised)))
    return lines(*said)
