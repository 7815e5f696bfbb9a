"""A scene as one picture, with the words that stand in for it and keep every fact."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.screens.screen import Picture
from bot.sessions.scene import Scene
from bot.words.text import Words, joined, lines, markup, plural, say, say_as, small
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
from engines.game import DEALER
from engines.hearts import scoring
from engines.hearts.cards import HEARTS, Cards, format_card, format_cards, in_order
from engines.hearts.options import PASS_OFFSETS
from engines.hearts.scoring import format_score
from engines.hearts.tricks import Trick, hearts_broken
from engines.hearts.view import FinishedHand, Phase, View


def picture(scene: Scene[View], fan: Fan | None = None) -> Picture:
    """The table and a seat's cards. Between hands, the result takes the table's place."""
    view, result = scene.view, None
    words = []
    if fan:
        passers = credits.at_pass(scene, len(view.history))
        giver = view.rules.giver(view.seat or 0, view.direction)
        words.append(_fan_words(scene, fan, name_of(passers, giver)))
        fan = replace(fan, giver=drawn_name(passers, giver)) if fan.received else fan
    if view.phase is Phase.CHOOSING:
        result = _moon_to_be_scored(scene)
    elif result_is_news(scene):
        result = _result(scene, view.history[-1])
        words.insert(0, _result_words(scene, view.history[-1]))
    waiting = frozenset() if scene.ending else view.to_act
    table = felt_of(view, _drawn_names(scene), waiting) if view.trick or not result else None
    if table or view.phase is Phase.CHOOSING:
        words.insert(-1 if fan else len(words), _table_words(scene))
    return Picture(
        pictures.draw,
        (result, table, fan),
        alt=lines(*reversed(words)),  # A long one is cut short, so the seat's own cards lead.
        instead=lines(*words),
        caption=key_to_marks(
            scene, *([credits.at_end(scene, result.number - 1)] if result else [])
        ),
        takes_language=True,
    )


def earlier(players: Scene[View], view: View, words: Words, fan: Fan | None = None) -> Picture:
    """The table at a past moment. `players` gives the names, and `words` stand in for it."""
    parts = None, felt_of(view, _drawn_names(players), view.to_act), fan
    caption = key_to_marks(players)
    return Picture(pictures.draw, parts, words, words, caption=caption, takes_language=True)


def fan_of(view: View, raised: Cards) -> Fan:
    """A hand outside a live game, where no gaps need be left."""
    illegal = tuple(card for card in view.hand if view.legal and card not in view.legal)
    return Fan(places=view.hand, held=view.hand, dimmed=illegal, raised=raised)


def _drawn_names(scene: Scene[View]) -> list[str]:
    return [drawn_name(scene, seat) for seat in scene.view.rules.seats]


def felt_of(view: View, drawn_names: Sequence[str], waiting: frozenset[int]) -> Felt:
    seats = map(Seat, drawn_names, map(format_score, view.totals), _taken(view))
    return Felt(
        tuple(seats),
        view.seat or 0,
        view.trick,
        view.tricks[-1] if view.tricks else None,
        waiting,
        broken=_broken(view),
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
    dealt_at = max(index for index, (seat, _) in enumerate(scene.sitters) if seat == DEALER)
    return len(view.tricks) < 2 and scene.player(scene.seat).number not in scene.movers[dealt_at:]


def _broken(view: View) -> bool:
    return hearts_broken(view.rules, view.all_tricks)


def _taken(view: View, tricks: tuple[Trick, ...] | None = None) -> list[Cards]:
    won = scoring.cards_taken(view.rules, view.tricks if tricks is None else tricks)
    return list(map(in_order, won))


def _result(scene: Scene[View], hand: FinishedHand) -> HandResult:
    players, rules = credits.at_end(scene, hand.number - 1), scene.view.rules
    places, taken = scoring.places(rules, hand.totals), _taken(scene.view, hand.tricks)
    rows = [
        ResultRow(
            drawn_name(players, seat),
            taken[seat],
            _gain(hand.scores[seat]),
            format_score(hand.totals[seat]),
            leads=places[seat] == 1,
        )
        for seat in sorted(rules.seats, key=places.__getitem__)
    ]
    shooter = None if hand.shooter is None else drawn_name(players, hand.shooter)
    return HandResult(hand.number, tuple(rows), shooter)


def _moon_to_be_scored(scene: Scene[View]) -> HandResult:
    view = scene.view
    rows = [
        ResultRow(drawn_name(scene, seat), taken, "?", format_score(view.totals[seat]), leads=False)
        for seat, taken in enumerate(_taken(view))
    ]
    return HandResult(view.hand_number, tuple(rows), drawn_name(scene, min(view.to_act)))


def _gain(score: complex) -> str:
    text = format_score(score)
    return f"+{text}" if text[0] in "123456789" else text


def _result_words(scene: Scene[View], hand: FinishedHand) -> Words:
    players, taken = credits.at_end(scene, hand.number - 1), _taken(scene.view, hand.tricks)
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
    over = say("**Hand {number} is over.**", number=hand.number)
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
    for title, total, taken in zip(titles, view.totals, _taken(view), strict=True):
        took = say("has taken {cards}", cards=_taken_words(taken)) if taken else None
        said.append(joined(" · ", [title, scores.total(view, total), took]))
    done = len(view.tricks)
    if view.trick:
        said.append(say("Hearts are broken.") if _broken(view) else say("Hearts are not broken."))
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
    hand = hand_words(scene, fan.held)
    said = [say("Your hand: {cards}", cards=hand) if scene.text_view else markup("### {}", hand)]
    if fan.received:
        said.append(
            small(say("From {name}: {cards}", name=giver, cards=format_cards(fan.received)))
        )
    if fan.raised:
        said.append(say("Picked: {cards}", cards=format_cards(fan.raised)))
    return lines(*said)
