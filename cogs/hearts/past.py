"""Finished hands: all the cards of one, and its tricks one at a time."""

from dataclasses import replace

from bot.screens.paging import stepper
from bot.screens.screen import Block, Button, Picture, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, bold, joined, lines, markup, plural, say, say_as, small
from cogs.hearts import credits, sheets, showing
from cogs.hearts.table_text import (
    hand_words,
    marks,
    moon_line,
    names,
    plain_name,
    seat_name,
    trick_words,
)
from cogs.play.notices import steady_id
from engines.hearts.cards import format_cards, without
from engines.hearts.scoring import format_score
from engines.hearts.view import FinishedHand, Phase, View

_NO_HAND = say("No hand was played to its end.")


def review_button(scene: Scene[View]) -> Button:
    return Button(say_as("verb", "Review"), steady_id(scene, "review"))


def early_end(scene: Scene[View], hand: FinishedHand) -> Text | None:
    if hand.number in scene.played_out:
        return say("The last cards played themselves, as no play could change a score.")
    early = plural(
        "It ended early, after {count} trick, as no scoring card was left.",
        "It ended early, after {count} tricks, as no scoring card was left.",
        len(hand.tricks),
    )
    return early if hand.ended_early else None


def hand_page(scene: Scene[View], index: int) -> Screen:
    history = scene.view.history
    if not history:
        return screen(_NO_HAND)
    last = len(history) - 1
    index = max(0, min(index, last))
    first_trick = sum(len(hand.tricks) + 1 for hand in history[:index]) + 1
    return screen(
        *_overview(scene, history[index]),
        _tricks(scene, history[index]),
        stepper(lambda to: steady_id(scene, "past", to), index, last) if last else None,
        row(Button(say("Trick by trick"), steady_id(scene, "trick", first_trick))),
    )


def steps(view: View) -> list[tuple[FinishedHand, int]]:
    """Each finished hand with 0, for its deal, and then with the number of each of its tricks."""
    return [(hand, number) for hand in view.history for number in range(len(hand.tricks) + 1)]


def step_page(scene: Scene[View], index: int) -> Screen:
    every = steps(scene.view)
    if not every:
        return screen(_NO_HAND)
    index = max(0, min(index, len(every) - 1))
    whole = steady_id(scene, "past", every[index][0].number - 1)
    return screen(
        *step(scene, index),
        stepper(lambda to: steady_id(scene, "trick", to), index, len(every) - 1),
        row(Button(say("The whole hand"), whole)),
    )


def step(scene: Scene[View], index: int) -> list[Block]:
    if not scene.view.history:
        return [_NO_HAND]
    hand, number = steps(scene.view)[index]
    if number == 0:
        return _overview(scene, hand)
    trick, players = hand.tricks[number - 1], credits.at_trick(scene, hand.number - 1, number - 1)
    before = tuple(total - score for total, score in zip(hand.totals, hand.scores, strict=True))
    then = View.before_deal(scene.view.rules, None, hand.number, before)
    then = replace(then, phase=Phase.PLAYING, tricks=hand.tricks[: number - 1], trick=trick)
    gone = [card for _, card in then.plays()]
    left = [
        lines(seat_name(players, seat), hand_words(scene, cards))
        for seat in then.rules.seats
        if (cards := without(hand.held(seat), *gone))
    ]
    title = say("Hand {hand}, trick {trick}", hand=hand.number, trick=number)
    still_held = lines(small(say("Still in hand:")), *left) if left else None
    remarks = _remarks(players, hand) if number == len(hand.tricks) else None
    table = showing.earlier(players, then, trick_words(names(players), trick))
    return [bold(title), table, *filter(None, [still_held, remarks])]


def _overview(scene: Scene[View], hand: FinishedHand) -> list[Block]:
    """Who took what, everyone's cards, and the pass."""
    rules, index = scene.view.rules, hand.number - 1
    title = say("Hand {number}", number=hand.number)
    if rules.hands:
        title = say("Hand {number} of {total}", number=hand.number, total=rules.hands)
    results = [
        say(
            "{name} · took **{points}**, total {total}",
            name=seat_name(scene, seat, credits.of_seat(scene, seat, index)),
            points=format_score(hand.scores[seat]),
            total=format_score(hand.totals[seat]),
        )
        for seat in rules.seats
    ]
    passers = credits.at_pass(scene, index)
    began = (
        say("{name} began play with {cards}", name=name, cards=format_cards(hand.held(seat)))
        for seat, name in enumerate(names(passers))
    )
    held = lines(*began)
    key = small(say("Gold cards were received in the pass.")) if any(hand.passes) else ""
    return [
        lines(bold(title), *results, _remarks(credits.at_end(scene, index), hand)),
        Picture(sheets.hands, (hand, marks(scene)), held, held, caption=key),
        *([small(_passes(passers, hand))] if any(hand.passes) else []),
    ]


def _remarks(players: Scene[View], hand: FinishedHand) -> Words:
    early = early_end(players, hand)
    return lines(moon_line(players, hand), early and small(early))


def _tricks(scene: Scene[View], hand: FinishedHand) -> Picture:
    said = []
    for index, trick in enumerate(hand.tricks):
        cards = trick_words(names(credits.at_trick(scene, hand.number - 1, index)), trick)
        said.append(say("Trick {number}: {trick}", number=index + 1, trick=cards))
    alt = lines(say("The tricks, in order."), *said)
    key = small(say("Each column is a trick. The notched card was led, and the gold one won."))
    return Picture(sheets.tricks, (hand.tricks, marks(scene)), alt, lines(*said), caption=key)


def _passes(passers: Scene[View], hand: FinishedHand) -> Text:
    given = enumerate(map(format_cards, hand.passes))
    cards = joined(" · ", (markup("{} {}", plain_name(passers, seat), own) for seat, own in given))
    return {
        "left": say("Passed left: {cards}", cards=cards),
        "right": say("Passed right: {cards}", cards=cards),
        "across": say("Passed across: {cards}", cards=cards),
        "left2": say("Passed two seats left: {cards}", cards=cards),
        "right2": say("Passed two seats right: {cards}", cards=cards),
    }[hand.direction]
