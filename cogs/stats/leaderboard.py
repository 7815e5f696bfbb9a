"""A server's leaderboards: for all time, for this month, and the winners of past months."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from bot.screens.paging import pager
from bot.screens.screen import (
    Accent,
    Button,
    ButtonStyle,
    Divider,
    Screen,
    component_id,
    rows,
    screen,
)
from bot.sessions.ratings import rating
from bot.words.text import (
    Words,
    bold,
    heading,
    joined,
    lines,
    markup,
    month_name,
    plural,
    say,
    small,
)
from cogs.play.game_cog import GameCog
from cogs.play.notices import rating_words
from cogs.stats.record import MEDALS, tally
from storage.store import Store
from storage.tables import seasons
from storage.tables.seasons import ALL_TIME, Ladder

_PLAYERS_A_PAGE = 10
_MONTHS_A_PAGE = 6
_TABS_IN_A_ROW = 2
"""More would wrap raggedly on a phone."""

_ALL_TIME, _MONTH, _PAST = "all time", "this month", "past winners"
PERIODS = {_ALL_TIME: say("All time"), _MONTH: say("This month"), _PAST: say("Past winners")}
"""The choices of `/leaderboard period`."""
_PEOPLE_ONLY = say("People only")


@dataclass(frozen=True, slots=True)
class Leaderboard:
    cogs: Mapping[str, GameCog]
    server_id: int
    this_month: int
    kind: str
    period: str
    people_only: bool

    @property
    def _ladder(self) -> Ladder:
        month = ALL_TIME if self.period == _ALL_TIME else self.this_month
        return Ladder(self.server_id, self.kind, month, self.people_only)

    async def page(self, store: Store, page: int) -> Screen:
        cog, size = self.cogs[self.kind], _PLAYERS_A_PAGE
        nothing = say("Nobody is rated yet. Be the first: `{command}`.", command=cog.game.command)
        if self.period == _PAST:
            size, nothing = _MONTHS_A_PAGE, say("No month has had a winner yet.")
        entries = await self.entries(store, page * size, size + 1)
        title = markup("{} {}", cog.emoji, say("{game} leaderboard", game=cog.game.title))
        when = _month(self.this_month) if self.period == _MONTH else PERIODS[self.period]
        periods = [replace(self, period=one)._tab(label, self) for one, label in PERIODS.items()]
        games = [
            replace(self, kind=kind)._tab(one.short_title, self) for kind, one in self.cogs.items()
        ]
        toggle = replace(self, people_only=not self.people_only)._id(0)
        periods.append(Button(_PEOPLE_ONLY, toggle, _style(self.people_only)))
        return screen(
            lines(
                heading(title),
                small(joined(" · ", [when, _PEOPLE_ONLY if self.people_only else None])),
            ),
            lines(*entries[:size]) or nothing,
            small(self._rule()),
            pager(self._id, page, more=len(entries) > size),
            *rows(games, _TABS_IN_A_ROW),
            Divider(),
            *rows(periods, _TABS_IN_A_ROW),
            accent=Accent.WIN,
        )

    async def entries(self, store: Store, skip: int, count: int) -> list[Words]:
        ladder = self._ladder
        if self.period == _PAST:
            medals = await store.read(seasons.winners, ladder, skip, count)
            return [
                lines(
                    small(_month(month)),
                    *(_entry(MEDALS[one.place], one.name, str(rating(one.skill))) for one in won),
                )
                for month, won in groupby(medals, lambda medal: medal.month)
            ]
        entries = []
        leaders = await store.read(seasons.leaders, ladder, skip, count)
        for place, (record, established) in enumerate(leaders, skip + 1):
            medal = MEDALS.get(place) if established and ladder.month else None
            figure = rating_words(rating(record.skill), provisional=not established)
            entry = _entry(medal or f"`{place}`", record.name, figure)
            entries.append(lines(entry, small(tally(record))))
        return entries

    def _rule(self) -> Words:
        games = self._ladder.games_needed
        if self.period == _ALL_TIME:
            return plural(
                "A rating is provisional until {count} rated game.",
                "A rating is provisional until {count} rated games.",
                games,
            )
        return say(
            "Everyone starts each month on 1000. A medal takes {games} rated games, and "
            "{people} different people as opponents.",
            games=games,
            people=seasons.RIVALS_IN_A_MONTH,
        )

    def _tab(self, label: Words, shown: "Leaderboard") -> Button:
        return Button(label, self._id(0), _style(self == shown))

    def _id(self, page: int) -> str:
        view = self.kind, self.period, int(self.people_only)
        return component_id("leaderboard", "show", *view, page)


def _style(chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if chosen else ButtonStyle.secondary


def _month(month: int) -> Words:
    return month_name(*divmod(month, 100))


def _entry(mark: str, name: str, figure: Words) -> Words:
    return markup("{} {} · {}", mark, bold(name), figure)
