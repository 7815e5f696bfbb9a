"""`/stats` and `/leaderboard`. Each looks at one server only."""

from discord import ButtonStyle, app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.sessions.ratings import PROVISIONAL_GAMES, rating
from cogs.common.checks import require_allowed_channel, require_server
from cogs.common.feature import Feature, answered, on_click
from cogs.common.game_cog import GameCog, Someone, game_cogs
from cogs.common.paging import pager
from cogs.common.replies import Interaction, acknowledge, defer, reply, server_of, update
from cogs.common.screen import Accent, Button, Picture, Screen, component_id, lines, rows, screen
from cogs.common.wording import bold, count, escape
from cogs.stats.charts import rating_chart
from storage import records
from storage.records import Record

_PAGE = 10
_GAMES_CHARTED = 100
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _rating_of(record: Record) -> str:
    if not record.rated_games:
        return "unrated"
    provisional = " (provisional)" if record.rated_games < PROVISIONAL_GAMES else ""
    return f"{rating(record.skill)}{provisional}"


def _tally(record: Record) -> str:
    return f"{record.won:,} won · {record.drew:,} drawn · {record.lost:,} lost"


def _summary(cog: GameCog, record: Record) -> str:
    facts = [f"Winning streak {record.streak} (best {record.best_streak})"]
    if record.best_level:
        facts.append(f"Best level beaten: {cog.game.levels[record.best_level].name}")
    facts += [f"{label}: {record.feats.get(feat, 0)}" for feat, label in cog.feats.items()]
    title = f"{cog.emoji} **{cog.game.title}** · {_rating_of(record)}"
    return lines(title, _tally(record), *(f"-# {fact}" for fact in facts))


class Stats(Feature):
    prefix = "leaderboard"

    @app_commands.command(description="A player's record and ratings in this server")
    @app_commands.describe(player="Whose; by default your own")
    @answered
    async def stats(self, interaction: Interaction, player: Someone | None = None) -> None:
        player = player or interaction.user
        if player.id != interaction.user.id:
            require_server(interaction)
        require_allowed_channel(interaction)
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction)
        summaries, histories = [], []
        for kind, cog in game_cogs(self.bot).items():
            record = await self.bot.store.read(
                records.record_of, player.id, server_of(interaction), kind
            )
            if record:
                summaries.append(_summary(cog, record))
                if ratings := await self.bot.store.read(
                    records.recent_ratings, record, _GAMES_CHARTED
                ):
                    histories.append((cog.game.title, ratings))
        alt = "; ".join(f"{title} from {line[0]} to {line[-1]}" for title, line in histories)
        chart = Picture(rating_chart, (tuple(histories),), f"Ratings: {alt}.", chart=True)
        await reply(
            interaction,
            screen(
                f"### {escape(player.display_name)}",
                *summaries or ["No finished games here yet. `/help` starts one."],
                chart if histories else None,
            ),
        )

    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=cog.game.title, value=kind)
            for kind, cog in game_cogs(self.bot).items()
            if typed.casefold() in cog.game.title.casefold()
        ]

    @app_commands.command(description="This server's best players")
    @app_commands.describe(game="Which game")
    @app_commands.autocomplete(game=_suggest)
    @answered
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        server_id = require_server(interaction)
        require_allowed_channel(interaction)
        kinds = [choice.value for choice in await self._suggest(interaction, (game or "").strip())]
        if not kinds:
            raise Refusal("Parlour has no such game. Pick one from the list in the `game` option.")
        await defer(interaction)
        played = [
            k for k in kinds if await self.bot.store.read(records.leaders, server_id, k, 0, 1)
        ]
        await reply(interaction, await self._page(server_id, (played or kinds)[0], 0))

    @on_click("page")
    async def _turn_to(self, interaction: Interaction, kind: str, page: int) -> None:
        server_id = require_server(interaction)
        if kind not in game_cogs(self.bot):
            raise Refusal("Parlour has no such game. Try `/leaderboard` again.")
        await acknowledge(interaction)
        await update(interaction, await self._page(server_id, kind, max(0, min(page, 10**6))))

    async def _page(self, server_id: int, kind: str, page: int) -> Screen:
        cogs = game_cogs(self.bot)
        found = await self.bot.store.read(records.leaders, server_id, kind, page * _PAGE, _PAGE + 1)
        entries = [
            f"{_MEDALS.get(place, f'`{place}`')} {bold(record.name)} · {_rating_of(record)}\n"
            f"-# {_tally(record)}"
            for place, record in enumerate(found[:_PAGE], start=page * _PAGE + 1)
        ]
        tabs = [
            Button(
                name.title(),
                component_id("leaderboard", "page", name, 0),
                ButtonStyle.primary if name == kind else ButtonStyle.secondary,
            )
            for name in cogs
        ]
        return screen(
            f"### {cogs[kind].emoji} {cogs[kind].game.title} leaderboard",
            lines(*entries) or f"Nobody is rated yet. Be the first: `/{kind} play`.",
            f"-# A rating is provisional for the first {count(PROVISIONAL_GAMES, 'rated game')}.",
            pager(
                lambda to: component_id("leaderboard", "page", kind, to),
                page,
                more=len(found) > _PAGE,
            ),
            *rows(tabs),
            accent=Accent.WIN,
        )


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Stats(bot))
