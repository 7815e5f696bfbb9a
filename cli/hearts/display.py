"""What the adviser prints, as coloured text. The person always sits in seat 0."""

from collections.abc import Iterable
from typing import Final

from rich.text import Text

from bot.words.text import english
from cli.hearts.notebook import PLACES
from cogs.hearts.reasons import because, evidence
from engines.hearts.advice import Advice, Odds
from engines.hearts.cards import RANKS, SUIT_SIGNS, SUITS, Card, format_card, suit_of
from engines.hearts.scoring import Scores, format_score, places, standing
from engines.hearts.tricks import Trick
from engines.hearts.view import Phase, View

SUIT_STYLES: Final = {"C": "bold green", "D": "bold yellow", "S": "bold", "H": "bold red"}
PLAIN_SIGNS: Final = str.maketrans("♣♦♠♥−›…", "CDSH->~")


def fit(text: Text, encoding: str) -> Text:
    """The text with letters for suits, if the output cannot take their signs."""
    if not encoding.startswith("utf"):
        text.plain = text.plain.translate(PLAIN_SIGNS).encode(encoding, "replace").decode(encoding)
    return text


def cards(held: Iterable[Card]) -> Text:
    return Text(" ").join(
        Text.assemble((format_card(card), SUIT_STYLES[suit_of(card)])) for card in held
    )


def position(view: View) -> Text:
    text = Text.assemble("Your hand: ", cards(view.hand))
    if view.trick and view.trick.cards:
        text += Text.assemble("\nOn the table: ", _plays(view.trick))
    return text


def trick_taken(view: View) -> Text:
    trick = view.tricks[-1]
    taker = f"{PLACES[trick.players][trick.winner]} take{'s' if trick.winner else ''} it."
    return Text.assemble(_plays(trick), ". ", (taker, "bold"))


def recommendation(view: View, advice: Advice) -> Text:
    if view.phase is Phase.CHOOSING:
        return Text(f"Choose {advice.choice}.", "bold")
    verb = " Pass " if view.phase is Phase.PASSING else " Play "
    text = Text.assemble((verb, "bold reverse green"), " ", cards(advice.choice.split()))
    names, compared = PLACES[view.rules.players], advice.comparison
    if compared and (reason := because(compared.cards, compared.reason, names)):
        text.append(f"  {english(reason)}")
        text.append(f"\n{english(evidence(compared, names, view.rules))}", "dim")
    if advice.expected:
        measure = "change in distance from 0" if view.rules.is_complex else "points"
        text.append(f"\nExpected {measure}, best move first:", "dim")
    per_line = 3 if view.phase is Phase.PASSING else 6
    for index, (move, points) in enumerate(advice.expected):
        text.append("   " if index % per_line else "\n  ")
        text += Text.assemble(cards(move.split()), f" {format_score(points, 1)}")
    figures = [round(points, 1) for _, points in advice.expected]
    if advice.behind and figures != sorted(figures):
        text.append("\nThe order also counts what your rivals take, and the match.", "dim")
    return text


def odds(chances: Odds, players: int) -> Text:
    """A row for each rank, and under each suit the percentages for the other seats."""
    table = dict(chances)
    others = PLACES[players][1:]
    initials = "".join(f"{name[0] + name[-1] * name[-1].isdigit():>4}" for name in others)
    text = Text(f"Who holds what, in % ({', '.join(others)})\n", "")
    for suit in SUITS:
        text.append(f"{SUIT_SIGNS[suit]:>4}{initials}", SUIT_STYLES[suit])
    for rank in reversed(RANKS):
        if not any(rank + suit in table for suit in SUITS):
            continue
        text.append("\n")
        for suit in SUITS:
            if (card := rank + suit) not in table:
                text.append(" " * 4 * players)
                continue
            text.append(format_card(card).rjust(4), SUIT_STYLES[suit])
            for chance in table[card][1:]:
                style = "bold cyan" if chance >= 0.5 else "dim" if chance < 0.2 else ""
                text.append(f"{100 * chance:4.0f}" if chance else "   -", style)
    return text


def scores(view: View) -> Text:
    return _sheet(view, {"This hand": view.points} if view.tricks else {})


def score_sheet(before: View, after: View) -> Text:
    gains = tuple(new - old for old, new in zip(before.totals, after.totals, strict=True))
    return _sheet(after, {f"Hand {before.hand_number}": gains})


def result(view: View) -> Text:
    ranks = places(view.rules, view.totals)
    winners = " and ".join(
        name for name, rank in zip(PLACES[len(ranks)], ranks, strict=True) if rank == 1
    )
    return Text(f"Game over. {winners} won.", "bold green")


def _sheet(view: View, rows: dict[str, Scores]) -> Text:
    rows = {**rows, "Total": view.totals}
    if view.rules.is_complex:
        rows["Distance"] = tuple(standing(view.rules, total) for total in view.totals)
    heading = "".join(f"{place:>11}" for place in PLACES[view.rules.players])
    text = Text.assemble((" " * 10 + heading, "bold"))
    for name, row in rows.items():
        decimals = int(name == "Distance")
        text.append(f"\n{name:10}" + "".join(f"{format_score(s, decimals):>11}" for s in row))
    return text


def _plays(trick: Trick) -> Text:
    return Text(", ").join(
        Text.assemble(f"{PLACES[trick.players][seat]} ", cards([card]))
        for seat, card in trick.plays()
    )
