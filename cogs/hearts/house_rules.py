"""Describing a table's rules, and the menus that change them in a lobby or in `/settings`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.refusals import Refusal
from bot.screens.screen import Choice, Menu
from bot.words.text import Text, plural, say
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
_NOT_IN_COMPLEX = ("ten_doubles", "moon_subtracts")


def title(rules: Rules) -> Text:
    return _VARIANTS[rules.variant][0]


def scoring(rules: Rules) -> Text:
    return _VARIANTS[rules.variant][1]


def goal(rules: Rules) -> Text:
    if not rules.is_complex:
        return say("The lowest total wins.")
    if rules.hands:
        return say(
            "**The total nearest to zero wins.** Its *size* is its distance from zero: 3+4i has "
            "size 5."
        )
    return say(
        "**The total nearest to zero wins.** Its *size* is its distance from zero: 3+4i has "
        "size 5. The game ends when someone's size passes the *radius*, {radius}.",
        radius=rules.radius,
    )


def short_deck(rules: Rules) -> Text | None:
    return {
        3: say("Three play: 2♦ is left out, and each gets 17 cards."),
        5: say("Five play: 2♦ and 2♣ are left out, each gets 10 cards, and 3♣ leads."),
    }.get(rules.players)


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
    return {
        switch: meaning
        for switch, meaning in _HOUSE_RULES.items()
        if not (rules.is_complex and switch in _NOT_IN_COMPLEX)
    }


def with_limit(rules: Rules, limit: int) -> Rules:
    """Played to a target score, or in Complex Hearts to a radius."""
    return replace(rules, hands=0, target=limit, radius=limit)


def _lengths(rules: Rules) -> dict[str, Rules]:
    limits = {f"to {limit}": with_limit(rules, limit) for limit in (100, 50)}
    return limits | {f"for {hands}": replace(rules, hands=hands) for hands in (1, 4, 8, 12)}


def menus(rules: Rules, id_of: Callable[[str], str]) -> list[Menu]:
    variants = [
        Choice(name, variant, about, variant == rules.variant)
        for variant, (name, about) in _VARIANTS.items()
    ]
    lengths = [
        Choice(length(other), value, chosen=length(other) == length(rules))
        for value, other in _lengths(rules).items()
    ]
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
    sizes = tuple(
        Choice(
            plural("{count} player", "{count} players", size),
            str(size),
            chosen=size == rules.players,
        )
        for size in TABLE_SIZES
    )
    return Menu(menu_id, say("Players"), sizes)


def changed(options: Options, menu: str, picked: Sequence[str]) -> Options:
    """The rules' options, once these values have been picked in one of the menus."""
    return _changed(Rules.from_options(options), menu, picked).to_options()


def _changed(rules: Rules, menu: str, picked: Sequence[str]) -> Rules:
    match menu, picked:
        case "variant", [variant] if variant in _VARIANTS:
            return Rules.from_options({**rules.to_options(), "variant": variant})
        case "players", [size] if size in map(str, TABLE_SIZES):
            return replace(rules, players=int(size))
        case "length", [value] if value in _lengths(rules):
            return _lengths(rules)[value]
        case "house", _:
            switches = {name: on == (name in picked) for name, (on, _) in _offered(rules).items()}
            return Rules.from_options({**rules.to_options(), **switches})
    raise Refusal(say("That is not one of the choices. Pick one from the menu."))
