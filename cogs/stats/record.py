"""One person's record in a server, and two people's side by side."""

from dataclasses import replace
from itertools import cycle

from bot.client import Parlour
from bot.screens.screen import Block, Divider, Picture, Screen, screen
from bot.sessions.ratings import rating
from bot.words.text import (
    Text,
    Words,
    bold,
    heading,
    joined,
    lines,
    literal,
    markup,
    number,
    plural,
    say,
    small,
)
from cogs.common.audience import readers_can_see
from cogs.play.game_cog import GameCog, game_cogs
from cogs.play.notices import rating_words
from cogs.play.opening import Someone
from cogs.stats.charts import MARKS, rating_chart
from cogs.stats.progress import progress
from cogs.tournaments import words
from storage.store import Store
from storage.tables import daily, debriefs, puzzles, records, seasons, tournaments
from storage.tables.records import Meetings, PlayerRecord
from storage.tables.seasons import PROVISIONAL_GAMES

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_GAMES_CHARTED = 100
_TITLES_NAMED = 3


async def record_screen(bot: Parlour, server_id: int, player: Someone, *, own: bool) -> Screen:
    store, histories = bot.store, []
    summaries: list[Block | None] = []
    for kind, cog in game_cogs(bot).items():
        if record := await store.read(records.record_of, player.id, server_id, kind):
            summary = _summary(cog, record, await store.read(seasons.medals_of, record))
            summaries += [Divider(), summary]
            if own and cog.given_away:
                found = await store.read(debriefs.recent, record, _GAMES_CHARTED)
                summaries += progress(cog, found)
            if own:
                summaries.append(lines(*map(small, await cog.private_stats(player.id))))
            if ratings := await store.read(records.recent_ratings, record, _GAMES_CHARTED):
                histories.append((cog.short_title, ratings))
    if puzzles := await _puzzles(store, server_id, player.id, own=own):
        summaries += [Divider(), lines(markup("🧩 {}", bold(say("Puzzles"))), puzzles)]
    return screen(
        heading(literal(player.display_name)),
        await _titles(bot, server_id, player.id),
        *summaries or [say("No finished games here yet. `/help` starts one.")],
        *((Divider(), _chart(histories)) if histories else ()),
    )


async def _titles(bot: Parlour, server_id: int, user_id: int) -> Words | None:
    """Anyone may read `/stats`, so a tournament in a private channel is shown without its name."""
    won, names = await bot.store.read(tournaments.titles, user_id, server_id), []
    for one in won:
        server = bot.get_guild(server_id)
        public = server and readers_can_see(server, None, one.channel_id)
        names.append(words.title(one.plan if public else replace(one.plan, name=None)))
    count = plural("🏆 **{count} tournament won**", "🏆 **{count} tournaments won**", len(won))
    latest = list(dict.fromkeys(names))[:_TITLES_NAMED]
    return lines(count, small(joined(" · ", latest))) if won else None


async def _puzzles(store: Store, server_id: int, user_id: int, *, own: bool) -> Words:
    """The daily puzzles' totals span servers, so only their owner can have them shown."""
    facts = []
    if tables := await store.read(puzzles.count_solved, user_id, server_id):
        facts.append(say("Group puzzles solved: {count}", count=number(tables)))
    if own and (streak := await store.read(daily.streak_of, user_id)).solved:
        facts.append(say("Daily puzzles solved: {count}", count=number(streak.solved)))
        facts.append(say("Best daily streak: {count}", count=number(streak.best)))
    return lines(*map(small, facts))


async def head_to_head(
    bot: Parlour, server_id: int, first: Someone, second: Someone, *, with_bot: bool
) -> Screen:
    """`with_bot` says that `second` is Parlour itself, which stands for all of its levels."""
    store = bot.store
    if with_bot:
        met = await store.read(records.meetings_with_bots, server_id, first.id)
    else:
        met = await store.read(records.meetings, server_id, first.id, second.id)
    names = literal(first.display_name), literal(second.display_name)
    sections = []
    for kind, cog in game_cogs(bot).items():
        both = [
            await store.read(records.record_of, one.id, server_id, kind) for one in (first, second)
        ]
        ratings = [
            small(markup("{}: {}", name, rating_of(record)))
            for name, record in zip(names, both, strict=True)
            if record
        ]
        if ratings:
            title = markup("{} {}", cog.emoji, bold(cog.game.title))
            sections.append(lines(title, _score(met.get(kind), *names), *ratings))
    return screen(
        heading(say("{first} against {second}", first=names[0], second=names[1])),
        *sections or [say("No finished games here yet. `/help` starts one.")],
    )


def _score(met: Meetings | None, first: Text, second: Text) -> Words:
    if met is None:
        return say("They have not met.")
    neither = met.games - met.first_won - met.second_won
    score = markup("{} **{}–{}** {}", first, met.first_won, met.second_won, second)
    rest = plural(
        "And {count} game that neither of them won.",
        "And {count} games that neither of them won.",
        neither,
    )
    return lines(score, rest if neither else None)


def rating_of(record: PlayerRecord) -> Words:
    if not record.rated_games:
        return say("unrated")
    return rating_words(rating(record.skill), provisional=record.rated_games < PROVISIONAL_GAMES)


def tally(record: PlayerRecord) -> Words:
    counts = [
        plural("{count} won", "{count} won", record.won),
        plural("{count} drawn", "{count} drawn", record.drew),
        plural("{count} lost", "{count} lost", record.lost),
    ]
    return joined(" · ", counts)


def _summary(cog: GameCog, record: PlayerRecord, medals: dict[int, int]) -> Words:
    streak = say("Winning streak {now} (best {best})", now=record.streak, best=record.best_streak)
    facts = [streak] if record.best_streak else []
    if record.best_level:
        level = cog.game.levels[record.best_level].name
        facts.append(say("Best level beaten: {level}", level=level))
    facts += [
        markup("{}: {}", label, number(record.feats.get(feat, 0)))
        for feat, label in cog.feats.items()
    ]
    if medals:
        counts = joined(" ", [f"{MEDALS[place]}×{count}" for place, count in medals.items()])
        facts.append(say("Monthly medals: {medals}", medals=counts))
    title = markup("{} {} · {}", cog.emoji, bold(cog.short_title), rating_of(record))
    return lines(title, tally(record), *map(small, facts))


def _chart(histories: list[tuple[Text, tuple[int, ...]]]) -> Picture:
    ranges = [
        say("{game}: from {first} to {last}.", game=title, first=ratings[0], last=ratings[-1])
        for title, ratings in histories
    ]
    about = say("Rating over the latest rated games.")
    key = [
        markup("{}\u00a0{}", mark, title)
        for mark, (title, _) in zip(cycle(MARKS), histories, strict=False)
    ]
    return Picture(
        rating_chart,
        (tuple(ratings for _, ratings in histories),),
        joined(" ", [about, *ranges]),
        chart=True,
        caption=lines(small(joined(" · ", key)), small(about)),
    )
