"""A tournament's final standings, and its results as files: everyone's, or one person's."""

from fractions import Fraction
from typing import Any

from bot.screens.paging import and_more
from bot.screens.screen import Accent, Button, Download, Picture, Screen, row, screen
from bot.words.text import Text, Words, english, joined, lines, say, small
from cogs.tournaments import pictures, scoring, screens, words
from cogs.tournaments.scoring import Tally
from engines.spreadsheet import to_csv
from storage.tables.tournaments import Entrant, Tournament


def final_standings(tournament: Tournament, *, may_attach: bool) -> Screen:
    tally = scoring.tally(tournament)
    leaders, rows = screens.leaders(tally), pictures.rows_of(tally)
    key: Words = say("A disc for each round, filled by the share of its points that was won.")
    if any(None in one.rounds for one in rows):
        key = joined(" ", [key, say("A dash is a round that they were not in.")])
    spelt = all(pictures.can_spell(one.name) for one in rows)
    caption = lines(small(key), and_more(len(tally.standings) - len(rows)) if spelt else leaders)
    worth = scoring.games_each(tournament.plan)
    return screen(
        lines(screens.heading_of(tournament), words.who_won(tally), _how_it_was_won(tally)),
        Picture(pictures.standings, (rows, worth), leaders, leaders, caption=caption),
        screens.corrected(tournament),
        Download("standings.csv", standings_csv(tally)) if may_attach else None,
        row(Button(say("Standings"), screens.button_id(tournament, "standings"))),
        accent=Accent.WIN,
    )


def _how_it_was_won(tally: Tally) -> Text | None:
    """Why someone with as many points as the winner, or more, did not win."""
    champions, reasons = tally.champions, []
    winning = [one.points for one in tally.standings if one.player in champions]
    others = [one for one in tally.standings if one.player not in champions]
    passed_over = {one.player for one in others if winning and one.points >= winning[0]}
    if passed_over - tally.contenders:
        reasons.append(words.who_may_win(tally.tournament))
    if passed_over & tally.contenders:
        reasons.append(say("The tie-breaks decided it: see **Standings**."))
    return small(joined(" ", reasons)) if reasons else None


def standings_csv(tally: Tally) -> bytes:
    """Its headings are for programs too, so they are not translated."""
    tournament, rounds = tally.tournament, range(1, tally.tournament.round + 1)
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


def own_results(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    """For the file from `/forget-me`. Other people appear only as their entrants' ids."""
    tally, rounds = scoring.tally(tournament), []
    for pairing in (one for one in tournament.pairings if entrant.id in one.seats):
        met = [str(one) for one in pairing.seats if one not in (None, entrant.id)]
        points = tally.points(entrant.id, pairing.round)
        figure = None if points is None else _figure(points)
        rounds.append({"round": pairing.round, "met": met, "points": figure})
    return {
        **{key: str(getattr(tournament, key)) for key in ("id", "server_id", "channel_id")},
        "kind": tournament.plan.kind,
        "name": tournament.plan.name,
        "stage": tournament.stage,
        "joined_late": entrant.id in tournament.latecomers,
        "withdrawn": entrant.id in tally.out,
        "your_rounds": rounds,
    }


def _figure(value: Fraction | None) -> str | float:
    if value is None:
        return ""
    return int(value) if value.denominator == 1 else round(float(value), 3)
