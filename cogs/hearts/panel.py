"""A seat's private panel: the table, their cards, and what they can do."""

from bot.screens.screen import (
    Accent,
    Block,
    Button,
    ButtonStyle,
    Choice,
    Menu,
    Screen,
    row,
    rows,
    screen,
)
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, bold, joined, lines, markup, say
from cogs.hearts import board, credits, hints, scores
from cogs.hearts.table_text import hand_words, plain_name
from cogs.play import notices
from cogs.play.notices import decision_id, name_of, small, steady_id
from engines.hearts.advice import Advice
from engines.hearts.cards import PASS_SIZE, Card, format_card, format_cards, in_order, suit_of
from engines.hearts.scoring import ADD, SUBTRACT, format_score, score_hand
from engines.hearts.view import Phase, View

_CARDS_ACROSS_A_PHONE = 4
_PLAYED = "·"


def panel(scene: Scene[View], advice: Advice | None) -> Screen:
    if scene.hidden:
        return screen(say("You have left this table."), accent=Accent.OVER)
    seat, view = scene.seat, scene.view
    if seat is None:
        way_back = say("**Join** takes you back.")
        if scene.ending:
            way_back = notices.ending_line(credits.at_end(scene))
        return screen(joined(" ", [say("You have left this table."), way_back]), accent=Accent.OVER)
    if scene.ending:
        return board.ended(scene)
    mine = seat in scene.awaited
    refresh = Button(say("Refresh"), steady_id(scene, "refresh"))
    if seat in scene.away:
        refresh = Button(say("I'm back"), steady_id(scene, "refresh"), ButtonStyle.success)
    sheet = Button(say("Scores"), steady_id(scene, "scores")) if view.history else None
    return screen(
        board.summary(scene),
        *board.how_the_hand_ended(scene),
        # A change to this message would close the menu from which they are picking their pass.
        None if mine and view.phase is Phase.PASSING else board.trick(scene),
        *(hints.hint(scene, advice) if advice and mine else ()),
        lines(_instruction(scene, seat), *_cards(scene, seat)),
        *_choices(scene, seat),
        row(*notices.help_buttons(scene, seat), sheet, refresh),
        notices.small_print(scene),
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


def _instruction(scene: Scene[View], seat: int) -> Words:
    view = scene.view
    if seat in scene.away:
        return say("You ran out of time, so a bot is holding your seat.")
    if seat not in scene.awaited:
        passed = say("You passed {cards}.", cards=format_cards(view.gave))
        return lines(passed if view.phase is Phase.PASSING else None, board.waiting_for(scene))
    if view.phase is Phase.PASSING:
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
            say("🌙 **You shot the moon!** How shall it be scored?"),
            say("**Add** 13+13i to the others:"),
            *scores.after_moon(scene, subtract=False),
            say("**Subtract** 13+13i from yourself:"),
            *scores.after_moon(scene, subtract=True),
        )
    return {
        None: say("**Your lead.**"),
        "C": say("**Your turn.** The suit led is clubs."),
        "D": say("**Your turn.** The suit led is diamonds."),
        "S": say("**Your turn.** The suit led is spades."),
        "H": say("**Your turn.** The suit led is hearts."),
    }[view.trick.suit if view.trick and view.trick.cards else None]


def _cards(scene: Scene[View], seat: int) -> list[Words]:
    """The whole hand in text, as a button that cannot be tapped is too faint to read."""
    view = scene.view
    if view.phase is Phase.CHOOSING:
        return []
    hand = hand_words(scene, view.hand)
    said: list[Words] = [
        say("Your hand: {cards}", cards=hand) if scene.text_view else markup("### {}", hand)
    ]
    if held := [one for one in view.got if one in view.hand]:
        passers = credits.at_pass(scene, len(view.history))
        giver = name_of(passers, view.rules.giver(seat, view.direction))
        said.append(small(say("From {name}: {cards}", name=giver, cards=format_cards(held))))
    return said


def _choices(scene: Scene[View], seat: int) -> list[Block]:
    view, mine = scene.view, seat in scene.awaited
    if mine and view.phase is Phase.PASSING:
        # A client keeps a menu's ticks while its id stays the same, so each decision has its own.
        menu_id = decision_id(scene, seat, "pass")
        choices = tuple(Choice(format_card(one), one) for one in view.hand)
        return [Menu(menu_id, say("Pick three cards to pass…"), choices, PASS_SIZE, PASS_SIZE)]
    if mine and view.phase is Phase.CHOOSING:
        ways = [
            Button(label, decision_id(scene, seat, "move", way), ButtonStyle.primary)
            for way, label in moon_ways(view).items()
        ]
        return [*rows(ways, 1)]
    if view.phase is not Phase.PLAYING:
        return []
    # A played card leaves its place empty, so that no other moves under a waiting thumb.
    played = [] if scene.text_view else [card for by, card in view.plays() if by == seat]
    buttons = [_card_button(scene, seat, card) for card in in_order([*view.hand, *played])]
    return [*rows(buttons, _CARDS_ACROSS_A_PHONE)]


def _card_button(scene: Scene[View], seat: int, card: Card) -> Button:
    move_id = decision_id(scene, seat, "move", card)
    if seat in scene.awaited and card in scene.view.legal:
        colour = ButtonStyle.danger if suit_of(card) in "DH" else ButtonStyle.primary
        return Button(format_card(card), move_id, colour)
    return Button(format_card(card) if card in scene.view.hand else _PLAYED, move_id, disabled=True)
