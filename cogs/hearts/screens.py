"""The lobby, the public table and each seat's private panel."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.sessions import actions
from bot.sessions.session import Session
from cogs.common import notices
from cogs.common.notices import game_id
from cogs.common.screen import (
    Accent,
    Block,
    Button,
    Choice,
    Menu,
    Picture,
    Screen,
    lines,
    row,
    rows,
    screen,
)
from cogs.common.wording import bold, listing
from cogs.hearts import house_rules, pictures, scores
from cogs.hearts.words import seat_name, trick_words
from engines.hearts.cards import (
    PASS_SIZE,
    SEATS,
    SUIT_NAMES,
    SUITS,
    Card,
    format_card,
    format_cards,
    suit_of,
)
from engines.hearts.options import PASS_OFFSETS, Rules
from engines.hearts.scoring import ADD, SUBTRACT
from engines.hearts.view import Phase, View

_NEW = "✦"
_CARDS_ACROSS_A_PHONE = 4


def lobby(session: Session) -> Screen:
    rules = Rules.from_options(session.options)
    seated = [
        f"{bold(one.name)}{' (host)' * (one == session.host)}" for one in session.people.values()
    ]
    empty = len(SEATS) - len(seated)
    bots = f"-# Bots take the {'empty seats' if empty > 1 else 'empty seat'}." if empty else None
    levels = [
        Choice(f"{level.name} bots", name, chosen=name == session.level)
        for name, level in session.game.levels.items()
    ]
    quick = f"Quick game: {house_rules.QUICK_GAME_HANDS} hands"
    return screen(
        lines(
            f"### {house_rules.title(rules)}, {house_rules.length(rules)}",
            house_rules.scoring(rules),
            *(f"- {name}" for name in house_rules.in_force(rules)),
        ),
        lines(f"At the table: {listing(seated)}", bots),
        row(
            Button("Join", game_id(session, "join"), ButtonStyle.primary),
            Button("Leave", game_id(session, "leave")),
        ),
        "-# The host picks the rules, and starts.",
        *house_rules.menus(rules, lambda menu: game_id(session, "rules", menu)),
        Menu(game_id(session, "level"), "Bots", tuple(levels)),
        row(
            Button("Start", game_id(session, "start"), ButtonStyle.success),
            Button(quick, game_id(session, "quick"), ButtonStyle.success),
        ),
        accent=Accent.WAIT,
    )


def table(session: Session) -> Screen:
    """Drawn from a spectator's view, so it cannot hold a hidden card."""
    view: View = session.position.view(None)
    hands = Button("Past hands", game_id(session, "hands")) if view.history else None
    if session.ending:
        return screen(
            lines(f"### {house_rules.title(view.rules)}", _seats(session, view)),
            *scores.scoreboard(session, view),
            lines(notices.ending_line(session), notices.small_print(session)),
            row(notices.rematch_button(session), hands),
            accent=notices.accent_of(session),
        )
    return screen(
        lines(_heading(view), _seats(session, view)),
        *_between_hands(session, view),
        _trick(view),
        lines(_waiting_for(session, view), notices.small_print(session)),
        row(
            Button("My hand", game_id(session, "hand"), ButtonStyle.primary),
            hands,
            Button("Join", game_id(session, "sit")) if len(session.people) < len(SEATS) else None,
            Button("Leave", game_id(session, "leave")),
        ),
    )


def panel(session: Session, seat: int | None) -> Screen:
    if seat is None:
        way_back = notices.ending_line(session) if session.ending else "**Join** takes you back."
        return screen(f"You have left this table. {way_back}", accent=Accent.OVER)
    view: View = session.position.view(seat)
    if session.ending:
        summary = lines(_seats(session, view), scores.sheet(session, view))
        return screen(summary, notices.ending_line(session), accent=notices.accent_of(session))
    mine = seat in session.awaited
    refresh = Button("Refresh", game_id(session, "refresh", seat=seat))
    if seat in session.away:
        refresh = Button("I'm back", game_id(session, "refresh", seat=seat), ButtonStyle.success)
    return screen(
        lines(_heading(view), _seats(session, view)),
        *_between_hands(session, view),
        # A change to this message would close the menu from which they are picking their pass.
        None if mine and view.phase is Phase.PASSING else _trick(view),
        _instruction(session, view, seat),
        *_choices(session, view, seat),
        row(*_help(session, seat), refresh),
        accent=Accent.WIN if mine else Accent.OVER,
    )


def _heading(view: View) -> str:
    rules = view.rules
    goal = f" of {rules.hands}" if rules.hands else ""
    terms = [
        *([] if rules.hands else [f"Playing {house_rules.length(rules)}"]),
        *house_rules.in_force(rules),
    ]
    heading = f"### {house_rules.title(rules)} · hand {view.hand_number}{goal}"
    return lines(heading, f"-# {' · '.join(terms)}" if terms else None)


def _seats(session: Session, view: View) -> str:
    points = view.points
    return lines(
        *(
            f"{seat_name(session, seat)}{' (you)' * (seat == view.seat)}"
            f"{' (away)' * (seat in session.away)} · {scores.standing(view, seat, points[seat])}"
            for seat in SEATS
        )
    )


def _between_hands(session: Session, view: View) -> list[Block]:
    return [] if view.tricks else scores.scoreboard(session, view)


def _trick(view: View) -> Picture:
    scene = pictures.Table.of(view)
    tricks = {"This trick": scene.trick, "Last trick": scene.last_trick}
    words = lines(
        *(f"{name}: {trick_words(one)}." for name, one in tricks.items() if one and one.cards)
    )
    return Picture(pictures.table, (scene,), words or "No card has been played yet.", words)


def _waiting_for(session: Session, view: View) -> str:
    names = listing([notices.name_of(session, seat) for seat in sorted(view.to_act)])
    if view.phase is Phase.PASSING:
        return f"Waiting for {names} to pass three cards {view.direction}."
    if view.phase is Phase.CHOOSING:
        return f"🌙 {names} shot the moon, and is choosing how to score it."
    return f"{names} to play."


def _instruction(session: Session, view: View, seat: int) -> str:
    received = None
    if held := [one for one in view.got if one in view.hand]:
        giver = (seat - PASS_OFFSETS[view.direction]) % len(SEATS)
        received = f"-# {_NEW} from {notices.name_of(session, giver)}: {format_cards(held)}"
    if seat in session.away:
        return "You ran out of time, so a bot is holding your seat."
    if seat not in session.awaited:
        passed = f"You passed {format_cards(view.gave)}." if view.phase is Phase.PASSING else None
        return lines(passed, _waiting_for(session, view), received)
    if view.phase is Phase.PASSING:
        taker = notices.name_of(session, (seat + PASS_OFFSETS[view.direction]) % len(SEATS))
        return lines(f"**Pass three cards {view.direction}**, to {taker}.", *_by_suit(view.hand))
    if view.phase is Phase.CHOOSING:
        return "🌙 **You shot the moon!** How shall it be scored?"
    led = view.trick.suit if view.trick and view.trick.cards else None
    prompt = f"**Your turn.** The suit led is {SUIT_NAMES[led]}." if led else "**Your lead.**"
    return lines(prompt, received)


def _by_suit(hand: Iterable[Card]) -> list[str]:
    return [format_cards(one for one in hand if suit_of(one) == suit) for suit in SUITS]


def _choices(session: Session, view: View, seat: int) -> list[Block]:
    mine = seat in session.awaited

    def move(label: str, made: str, style: ButtonStyle, *, legal: bool = True) -> Button:
        return Button(label, game_id(session, "move", made, seat=seat), style, disabled=not legal)

    if mine and view.phase is Phase.PASSING:
        choices = tuple(Choice(format_card(one), one) for one in view.hand)
        menu_id = game_id(session, "pass", seat=seat)
        return [Menu(menu_id, "Pick three cards to pass…", choices, PASS_SIZE, PASS_SIZE)]
    if mine and view.phase is Phase.CHOOSING:
        add = move("+13+13i to the others", ADD, ButtonStyle.primary)
        return [*rows([add, move("−13−13i to me", SUBTRACT, ButtonStyle.primary)])]
    hand = []
    for one in view.hand:
        legal = mine and one in view.legal
        colour = ButtonStyle.danger if suit_of(one) in "DH" else ButtonStyle.primary
        label = f"{format_card(one)}{_NEW * (one in view.got)}"
        hand.append(move(label, one, colour if legal else ButtonStyle.secondary, legal=legal))
    return [*rows(hand, _CARDS_ACROSS_A_PHONE)]


def _help(session: Session, seat: int) -> list[Button]:
    if not session.solo:
        return []
    mine = seat in session.awaited
    can_undo = mine and actions.undo_point(session, seat) is not None
    return [
        Button("Hint", game_id(session, "hint", seat=seat), disabled=not mine),
        Button("Undo", game_id(session, "undo", seat=seat), disabled=not can_undo),
    ]


def free_seats(session: Session) -> Screen:
    view: View = session.position.view(None)
    buttons = [
        Button(
            f"{session.player(seat).name}: {scores.standing(view, seat, 0).replace('*', '')}",
            game_id(session, "seat", seat),
        )
        for seat in SEATS
        if seat not in session.people
    ]
    text = "Whose seat will you take? You inherit its cards and its score, and are not rated."
    return screen(text, *rows(buttons, 2), accent=Accent.WAIT)


def last_to_leave(session: Session) -> Screen:
    leave = Button("Leave and end it", game_id(session, "quit"), ButtonStyle.danger)
    text = (
        "You are the last person here, so leaving ends the game as a loss. Or it can wait a week."
    )
    return screen(text, row(leave), accent=Accent.WRONG)
