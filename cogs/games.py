"""`/game`: finding, leaving and stopping live games, and stepping through past ones."""

from collections.abc import Callable

from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.sessions import actions
from bot.sessions.session import Ending, Session
from cogs.common.boards import link_to
from cogs.common.checks import require_moderator
from cogs.common.feature import Feature, answered, on_click
from cogs.common.game_cog import game_cogs
from cogs.common.render import clip
from cogs.common.replies import Interaction, chosen_number, defer, reply, update
from cogs.common.screen import CHOICES_IN_A_MENU, Accent, lines, screen
from cogs.common.wording import escape, listing, plain
from cogs.history import history_page, replay_step
from storage.deadlines import Due

_WHICH = "Which game; needed only when several fit"
_LISTED = 12


def _title(session: Session, written: Callable[[str], str] = plain) -> str:
    players = [written(player.name) for player in session.seats if player]
    return f"{session.game.title} #{session.id}: {listing(players)}"


def _listed(session: Session) -> str:
    state = "waiting for players" if session.in_lobby else "in play"
    state = "paused" if session.due is Due.DROP else state
    title = _title(session, lambda name: escape(clip(name, 16)))
    return f"{title}\n-# {state} · {link_to(session.place)}"


class Games(Feature):
    prefix = "game"
    game = app_commands.Group(name="game", description="The games in this channel, and past ones")

    async def _here(self, interaction: Interaction) -> list[Session]:
        assert interaction.channel_id is not None
        return await self.bot.sessions.in_channel(interaction.channel_id)

    async def _own(self, interaction: Interaction) -> list[Session]:
        here = await self._here(interaction)
        return [one for one in here if one.seat_of(interaction.user.id) is not None]

    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        resigning = interaction.command is self.resign
        sessions = await (self._own if resigning else self._here)(interaction)
        return [
            app_commands.Choice(name=clip(_title(one), 100), value=str(one.id))
            for one in sessions
            if typed.casefold() in _title(one).casefold()
        ][:CHOICES_IN_A_MENU]

    @game.command(description="Bring a game's board to the bottom of the channel")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_suggest)
    @answered
    async def show(self, interaction: Interaction, game: str | None = None) -> None:
        own = [] if game else await self._own(interaction)
        session = _pick(own or await self._here(interaction), game, "No game is on here.")
        await defer(interaction)
        game_cogs(self.bot)[session.game.name].boards.adopt(interaction, session)
        await self.bot.sessions.announce(session.id)

    @game.command(description="Resign your game, or leave your table")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_suggest)
    @answered
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        session = _pick(await self._own(interaction), game, "You are not in a game here.")
        await defer(interaction, private=True)
        user_id = interaction.user.id
        after = await self.bot.sessions.apply(session.id, lambda now: actions.leave(now, user_id))
        deed = "resigned" if after.ending is Ending.RESIGNED else "left"
        text = f"You have {deed} your game of {session.game.title}."
        await reply(interaction, screen(text, accent=Accent.OVER))

    @game.command(description="Stop a game, unrated (moderators)")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=_suggest)
    @answered
    async def stop(self, interaction: Interaction, game: str | None = None) -> None:
        require_moderator(interaction)
        session = _pick(await self._here(interaction), game, "No game is on here.")
        await defer(interaction, private=True)
        await self.bot.sessions.apply(session.id, lambda now: actions.end(now, Ending.STOPPED))
        await reply(interaction, screen(f"Stopped {_title(session, escape)}.", accent=Accent.OVER))

    @game.command(name="list", description="List the games in this channel")
    @answered
    async def list_games(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        here = sorted(await self._here(interaction), key=lambda one: (one.due is Due.DROP, one.id))
        more = (
            f"…and {len(here) - _LISTED} more. `/game show` finds any." if here[_LISTED:] else None
        )
        listed = lines(*map(_listed, here[:_LISTED]), more) or "None. `/help` starts one."
        await reply(interaction, screen(lines("### Games in this channel", listed)))

    @game.command(description="Step through your past games")
    @answered
    async def history(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        await reply(interaction, await history_page(interaction, 0))

    @on_click("history")
    async def _turn_page(self, interaction: Interaction, page: int) -> None:
        await update(interaction, await history_page(interaction, page))

    @on_click("open")
    async def _open_past_game(self, interaction: Interaction, page: int) -> None:
        await self._step(interaction, chosen_number(interaction), 0, page)

    @on_click("step")
    async def _step(self, interaction: Interaction, game_id: int, step: int, page: int) -> None:
        await update(interaction, await replay_step(interaction, game_id, step, page))


def _pick(sessions: list[Session], typed: str | None, if_none: str) -> Session:
    """People may pick a suggestion, or type a number, a game's name or a player's."""
    if not sessions:
        raise Refusal(f"{if_none} `/help` starts one.")
    if wanted := (typed or "").strip().removeprefix("#").casefold():
        by_number = wanted.isdigit()
        sessions = [
            one
            for one in sessions
            if (wanted == str(one.id) if by_number else wanted in _title(one).casefold())
        ]
    if len(sessions) == 1:
        return sessions[0]
    problem = "Several games fit." if sessions else "No such game fits here."
    raise Refusal(f"{problem} Pick one from the list in the `game` option.")


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Games(bot))
