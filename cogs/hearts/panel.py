"""A seat's private panel: the table, their cards, and what they can do."""

from itertools import chain, groupby

from bot.screens.screen import Accent, Button, ButtonStyle, Row, Screen, row, rows, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, bold, joined, lines, say, say_as, small
from cogs.hearts import board, credits, hints, scores, showing
from cogs.hearts.pictures import Fan
from cogs.hearts.table_text import plain_name
from cogs.play import notices
from cogs.play.clock_options import runs_out
from cogs.play.notices import decision_id, steady_id
from engines.hearts.advice import Advice
from engines.hearts.cards import (
    PASS_SIZE,
    Card,
    format_card,
    format_cards,
    in_order,
    suit_of,
    without,
)
from engines.hearts.scoring import ADD, SUBTRACT, format_score, score_hand
from engines.hearts.tricks import legal_cards
from engines.hearts.view import Phase, View
from storage.tables.deadlines import RUNNING

CARDS_ACROSS_A_PHONE, _ROWS_DOWN_A_PHONE = 4, 5


def panel(scene: Scene[View], advice: Advice | None, remark: Words | None = None) -> Screen:
    seat = scene.seat
    if seat is None:
        way_back = None if scene.hidden else say("**Join** takes you back.")
        if scene.ending and not scene.hidden:
            way_back = notices.ending_line(credits.at_end(scene))
        return screen(joined(" ", [say("You have left this table."), way_back]), accent=Accent.OVER)
    if scene.ending:
        return board.ended(scene)
    mine, deadline = seat in scene.awaited, scene.deadline
    fan = _fan(scene, seat) if scene.view.phase is not Phase.CHOOSING else None
    # Nothing comes after the buttons, so that a longer line of text cannot move them.
    return screen(
        board.title(scene),
        showing.picture(scene, fan),
        lines(
            board.news(scene),
            remark,
            hints.hint(scene, advice) if advice and mine else _instruction(scene, seat),
            small(runs_out(deadline)) if mine and deadline and deadline.kind in RUNNING else None,
        ),
        *(_card_buttons(scene, seat, fan) if fan else _moon_buttons(scene, seat)),
        _other_buttons(scene, seat, hinted=bool(advice and mine)),
        accent=Accent.WIN if mine else Accent.OVER,
    )


def moon_ways(view: View) -> dict[str, Text]:
    """The labels of a shooter's two moves, with what each would score once J♦ and 10♣ count."""
    assert view.seat is not None
    adding, subtracting = (
        format_score(score_hand(view.rules, view.tricks, subtract=subtract)[view.seat])
        for subtract in (False, True)
    )
    return {
        ADD: say("Add: I score {points}", points=adding),
        SUBTRACT: say("Subtract: I score {points}", points=subtracting),
    }


def _fan(scene: Scene[View], seat: int) -> Fan:
    view, trick = scene.view, scene.view.trick
    if trick is None:
        return Fan(in_order([*view.hand, *view.gave]), view.hand, raised=scene.picks)
    played = [card for by, card in view.plays() if by == seat]
    # Once a card is led, it is known what may follow, even before this seat's turn.
    known = trick.turn == seat or (trick.cards and seat not in dict(trick.plays()))
    legal = legal_cards(view.rules, view.hand, view.tricks, trick) if known else view.hand
    # A choice that has turned out to be illegal must not look like the card to tap.
    raised = tuple(card for card in scene.picks if card in legal or trick.turn != seat)
    return Fan(
        in_order([*view.hand, *played]),
        view.hand,
        dimmed=without(view.hand, *legal),
        raised=raised,
        received=tuple(card for card in view.got if card in view.hand),
    )


def _instruction(scene: Scene[View], seat: int) -> Words:
    view = scene.view
    if seat in scene.away:
        return say("You ran out of time, so a bot is holding your seat.")
    if seat not in scene.awaited:
        return lines(board.waiting_for(scene), _while_waiting(scene))
    if view.phase is Phase.PASSING:
        if len(scene.picks) > PASS_SIZE:
            return say("**That is more than three.** Tap a card to put it back.")
        taker = bold(plain_name(scene, view.rules.receiver(seat, view.direction)))
        return {
            "left": say("**Pass three cards left**, to {name}.", name=taker),
            "right": say("**Pass three cards right**, to {name}.", name=taker),
            "across": say("**Pass three cards across**, to {name}.", name=taker),
            "left2": say("**Pass three cards two seats left**, to {name}.", name=taker),
            "right2": say("**Pass three cards two seats right**, to {name}.", name=taker),
        }[view.direction]
    if view.phase is Phase.CHOOSING:
        return lines(
            say("**How shall your moon be scored?**"),
            say("**Add** 13+13i to the others:"),
            *scores.after_moon(scene, subtract=False),
            say("**Subtract** 13+13i from yourself:"),
            *scores.after_moon(scene, subtract=True),
        )
    return _on_turn(view, scene.picks)


def _while_waiting(scene: Scene[View]) -> Text | None:
    if scene.view.phase is Phase.PASSING:
        return small(say("You passed {cards}.", cards=format_cards(scene.view.gave)))
    if scene.picks:
        card = format_cards(scene.picks)
        return small(say("{card} is next, if it is legal. Tap it to take it back.", card=card))
    playing = scene.view.phase is Phase.PLAYING
    return small(say("Tap a card to choose ahead.")) if playing and not scene.solo else None


def _on_turn(view: View, picks: tuple[Card, ...]) -> Text:
    assert view.trick is not None
    if picks and picks[0] in view.legal:
        return say("Playing {card}…", card=format_cards(picks))
    if len(view.legal) == 1:
        return say("**You must play {card}.**", card=format_cards(view.legal))
    if picks:
        return say("**Your turn.** {card} cannot be played now.", card=format_cards(picks))
    if not view.trick.cards:
        return say("**Your lead.**")
    return {
        "C": say("**Your turn.** Follow clubs."),
        "D": say("**Your turn.** Follow diamonds."),
        "S": say("**Your turn.** Follow spades."),
        "H": say("**Your turn.** Follow hearts."),
        None: say("**Your turn.** You cannot follow."),
    }[view.trick.suit if suit_of(view.legal[0]) == view.trick.suit else None]


def card_style(card: Card) -> ButtonStyle:
    return ButtonStyle.danger if suit_of(card) in "DH" else ButtonStyle.primary


def _card_buttons(scene: Scene[View], seat: int, fan: Fan) -> list[Row]:
    """A played card keeps its label, and so its width, so that no other moves under a thumb."""
    has_passed = scene.view.phase is Phase.PASSING and bool(scene.view.gave)
    turn = scene.turns_taken(seat)

    def button(card: Card) -> Button:
        style = card_style(card)
        if card in fan.raised or card not in fan.held:
            style = ButtonStyle.success if card in fan.raised else ButtonStyle.secondary
        idle = has_passed or card not in fan.held or card in set(fan.dimmed) - set(fan.raised)
        card_id = steady_id(scene, "card", turn, card)
        return Button(format_card(card), card_id, style, disabled=idle)

    cards = fan.held if scene.text_view else fan.places
    suits = [list(map(button, suit)) for _, suit in groupby(cards, suit_of)]
    by_suit = [one for suit in suits for one in rows(suit, CARDS_ACROSS_A_PHONE)]
    if len(by_suit) <= _ROWS_DOWN_A_PHONE:
        return by_suit
    return rows(list(chain(*suits)), CARDS_ACROSS_A_PHONE)


def _moon_buttons(scene: Scene[View], seat: int) -> list[Row]:
    ways = moon_ways(scene.view) if seat in scene.awaited else {}
    return [
        Row((Button(label, decision_id(scene, seat, "move", way), ButtonStyle.primary),))
        for way, label in ways.items()
    ]


def _other_buttons(scene: Scene[View], seat: int, *, hinted: bool) -> Row | None:
    """At most three, which is what one line of a phone holds."""
    hint, undo = notices.help_buttons(scene, seat) or (None, None)
    if hinted and scene.view.phase is not Phase.CHOOSING:
        hint = Button(say("More"), decision_id(scene, seat, "figures"))
    # Only other people can change a panel after its token has lapsed.
    refresh = None if scene.solo else Button(say("Refresh"), steady_id(scene, "hand"))
    if seat in scene.away:
        back = Button(say("I'm back"), steady_id(scene, "hand"), ButtonStyle.success)
        return row(back, scores.button(scene))
    if scene.view.phase is Phase.PASSING and seat in scene.awaited:
        ready = len(scene.picks) == PASS_SIZE
        label, pass_id = say_as("cards to another seat", "Pass"), decision_id(scene, seat, "pass")
        confirm = Button(label, pass_id, ButtonStyle.success, disabled=not ready)
        return row(confirm, hint, scores.button(scene))
    return row(hint, undo, scores.button(scene), refresh)
