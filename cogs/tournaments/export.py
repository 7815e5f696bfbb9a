"""The standings as a spreadsheet. Its headings are for programs too, so they are not translated."""

from fractions import Fraction

from bot.words.text import english
from cogs.tournaments import scoring, words
from cogs.tournaments.scoring import Tally
from engines.spreadsheet import to_csv
from storage.tables.tournaments import Tournament


def standings_csv(tournament: Tournament, tally: Tally) -> bytes:
    rounds = range(1, tournament.round + 1)
    ties = ["margin"] if scoring.at_tables(tournament.plan) else ["buchholz", "sonneborn_berger"]
    rows: list[list[str | float]] = [
        ["place", "name", "points", *ties, *(f"round_{n}" for n in rounds), "withdrawn"]
    ]
    for one in tally.standings:
        entrant = tournament.entrants.get(one.player)
        name = entrant.name if entrant else english(words.name(tournament, one.player))
        figures = [one.points, *one.tie_breaks, *(tally.points(one.player, n) for n in rounds)]
        withdrawn = "yes" if one.player in tally.out else "no"
        rows.append([one.place, name, *map(_figure, figures), withdrawn])
    # Without a byte-order mark, Excel garbles every name that is not ASCII.
    return to_csv(rows).encode("utf-8-sig")


def _figure(value: Fraction | None) -> str | float:
    if value is None:
        return ""
    return int(value) if value.denominator == 1 else round(float(value), 3)
