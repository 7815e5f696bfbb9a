"""Describing a table's rules, and the menus that change them in a lobby or in `/settings`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.refusals import Refusal
from bot.screens.screen import Choice, Menu
from bot.words.text import Text, Words, lines, plural, say
from engines.game import Options
from engines.hearts.options import TABLE_SIZES, Rules

_VARIANTS = {
    "standard": (say("Standard Hearts"), say("A heart is 1 and Q♠ is 13.")),
    "omnibus": (say("Omnibus Hearts"), say("A heart is 1, Q♠ is 13 and J♦ is −10.")),
    "complex": (
        say("Complex Hearts"),
        say("A heart is 1, Q♠ is 13i, J♦ is −10, and 10♣ multiplies by 2i."),
    ),
}
# For each of the rules' switches: the setting that departs from the usual, and its name.
_HOUSE_RULES = {
    "ten_doubles": (True, say("10♣ doubles its taker's hand")),
    "moon_subtracts": (True, say("A moon subtracts from the shooter")),
    "queen_breaks_hearts": (False, say("Q♠ does not break hearts")),
    "first_trick_points": (True, say("Points may fall on the first trick")),
    "passing": (False, say("No passing")),
}
_SHORT_DECKS = {
    3: say("Three play: 2♦ is left out, and each gets 17 cards."),
    5: say("Five play: 2♦ and 2♣ are left out, each gets 10 cards, and 3♣ leads."),
}
_LENGTHS: dict[str, dict[str, Any]] = {
    **{f"to {limit}": {"hands": 0, "target": limit, "radius": limit} for limit in (100, 50)},
    **{f"for {hands}": {"hands": hands} for hands in (1, 4, 8, 12)},
}


def title(rules: Rules) -> Text:
    return _VARIANTS[rules.variant][0]


def about(rules: Rules) -> Words:
    """How the game is scored and won."""
    goal = say("The lowest total wins.")
    if rules.is_complex and rules.hands:
        goal = say(
            "**The total nearest to zero wins.** Its *size* is its distance from zero: 3+4i has "
            "size 5."
        )
    elif rules.is_complex:
        goal = say(
            "**The total nearest to zero wins.** Its *size* is its distance from zero: 3+4i has "
            "size 5. The game ends when someone's size passes the *radius*, {radius}.",
            radius=rules.radius,
        )
    return lines(_VARIANTS[rules.variant][1], goal, _SHORT_DECKS.get(rules.players))


def length(rules: Rules) -> Text:
    if rules.hands:
        return plural("Play {count} hand", "Play {count} hands", rules.hands)
    if rules.is_complex:
        return say("Play to a radius of {radius}", radius=rules.radius)
    return plural("Play to {count} point", "Play to {count} points", rules.target)


def full_title(rules: Rules) -> Text:
    name = title(rules)
    if rules.hands:
        return plural("{game}, {count} hand", "{game}, {count} hands", rules.hands, game=name)
    if rules.is_complex:
        return say("{game}, to a radius of {radius}", game=name, radius=rules.radius)
    return plural("{game}, to {count} point", "{game}, to {count} points", rules.target, game=name)


def in_force(rules: Rules) -> list[Text]:
    return [name for switch, (on, name) in _offered(rules).items() if getattr(rules, switch) == on]


def _offered(rules: Rules) -> dict[str, tuple[bool, Text]]:
    barred = ("ten_doubles", "moon_subtracts") if rules.is_complex else ()
    return {switch: meaning for switch, meaning in _HOUSE_RULES.items() if switch not in barred}


def menus(rules: Rules, id_of: Callable[[str], str]) -> list[Menu]:
    variants = [
        Choice(name, variant, scoring, variant == rules.variant)
        for variant, (name, scoring) in _VARIANTS.items()
    ]
    names = {value: length(replace(rules, **change)) for value, change in _LENGTHS.items()}
    lengths = [Choice(name, value, chosen=name == length(rules)) for value, name in names.items()]
    switches = [
        Choice(name, switch, chosen=getattr(rules, switch) == on)
        for switch, (on, name) in _offered(rules).items()
    ]
    return [
        Menu(id_of("variant"), say("Rules"), tuple(variants)),
        Menu(id_of("length"), length(rules), tuple(lengths)),
        Menu(id_of("house"), say("No house rules"), tuple(switches), least=0, most=len(switches)),
    ]


def players_menu(rules: Rules, menu_id: str) -> Menu:
    names = {size: plural("{count} player", "{count} players", size) for size in TABLE_SIZES}
    sizes = (Choice(name, str(size), chosen=size == rules.players) for size, name in names.items())
    return Menu(menu_id, say("Players"), tuple(sizes))


def changed(options: Options, menu: str, picked: Sequence[str]) -> Options:
    """The options, once these values have been picked in one of the menus."""
    match menu, picked:
        case "variant", [variant] if variant in _VARIANTS:
            return {**options, "variant": variant}
        case "players", [size] if size in map(str, TABLE_SIZES):
            return {**options, "players": int(size)}
        case "length", [value] if value in _LENGTHS:
            return {**options, **_LENGTHS[value]}
        case "house", _:
            offered = _offered(Rules.from_options(options)).items()
            return {**options, **{switch: on == (switch in picked) for switch, (on, _) in offered}}
    raise Refusal(say("That is not one of the choices. Pick one from the menu."))
