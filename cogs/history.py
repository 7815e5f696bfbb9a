"""The screens of `/game history`."""

from datetime import UTC, datetime

from bot.sessions.service import NoSuchGame
from cogs.common.game_cog import game_cogs
from cogs.common.notices import ending_line
from cogs.common.paging import pager, stepper
from cogs.common.replies import Interaction, server_of
from cogs.common.screen import (
    Accent,
    Button,
    Choice,
    Menu,
    Screen,
    component_id,
    lines,
    row,
    screen,
)
from cogs.common.wording import escape, listing, plain, signed
from storage import records
from storage.records import PastGame

_PAGE = 8


async def history_page(interaction: Interaction, page: int) -> Screen:
    bot, page = interaction.client, max(0, min(page, 10**6))
    where = (interaction.user.id, server_of(interaction))
    found = await bot.store.read(records.past_games, *where, page * _PAGE, _PAGE + 1)
    if not found:
        return screen(
            "You have no finished games here yet. `/help` starts one.", accent=Accent.OVER
        )
    cogs = game_cogs(bot)
    entries, choices = [], []
    for game in found[:_PAGE]:
        cog, others = cogs[game.kind], [one.name for one in game.others[:3]]
        entries.append(
            f"{cog.emoji} **{_verdict(game)}** against {listing(map(escape, others))}\n"
            f"-# {cog.game.title} · <t:{game.ended_at:.0f}:R>"
        )
        day = datetime.fromtimestamp(game.ended_at, UTC)
        about = f"{day:%d %b %Y} · {listing(map(plain, others))}"
        choices.append(Choice(f"{cog.game.title}: {_verdict(game)}", str(game.id), about))
    return screen(
        lines("### Your past games", *entries),
        Menu(component_id("game", "open", page), "Step through a game…", tuple(choices)),
        pager(lambda to: component_id("game", "history", to), page, more=len(found) > _PAGE),
    )


def _verdict(game: PastGame) -> str:
    change = "" if game.change is None else f" ({signed(game.change)})"
    return f"{game.verdict.capitalize()}{change}"


async def replay_step(interaction: Interaction, game_id: int, step: int, page: int) -> Screen:
    session = await interaction.client.sessions.get(game_id)
    took_part = any(one.user_id == interaction.user.id for one in session.participants)
    if not (session.results and took_part and session.place.server_id == server_of(interaction)):
        raise NoSuchGame
    cog = game_cogs(interaction.client)[session.game.name]
    last = cog.moments(session) - 1
    step = max(0, min(step, last))
    return screen(
        f"### {session.game.title} #{session.id}",
        *cog.moment(session, step),
        ending_line(session) if step == last else None,
        stepper(lambda to: component_id("game", "step", game_id, to, page), step, last),
        row(Button("All games", component_id("game", "history", page))),
    )
