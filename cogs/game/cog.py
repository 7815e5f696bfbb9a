"""`/game`: finding, playing in, leaving and stopping live games, and stepping through past ones."""

from discord import app_commands

from bot.refusals import Refusal
from bot.screens.questions import is_this_meant
from bot.screens.screen import Accent, component_id, screen
from bot.sessions import actions
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.words.text import Text, joined, say
from cogs.common.checks import require_moderator
from cogs.common.feature import Feature, answered, makes_a_move, on_click
from cogs.common.replies import Interaction, acknowledge, chosen_number, defer, reply, update
from cogs.common.responder import Responder
from cogs.common.router import route
from cogs.game import choosing, lists, typed_moves
from cogs.game.history import history_page, replay_step
from cogs.play.game_cog import game_cogs
from cogs.play.notices import go_to_game
from storage.tables.listings import Listing

_WHICH = "Which game; needed only when several fit"
_NO_GAME_HERE = say("No game is on here. `/help` starts one.")
_NOT_PLAYING = say("You are not in a game here. `/help` starts one.")


def _stopped(session: Session, user_id: int) -> Session:
    # Someone who has left their seat still has a result to come.
    players = [*session.founders, *session.people.values()]
    if session.started and session.rated and any(one.user_id == user_id for one in players):
        raise Refusal(
            say("You are playing in that rated game. Resign it, or ask another moderator.")
        )
    return actions.end(session, Ending.STOPPED)


async def _do_or_ask(
    interaction: Interaction, listing: Listing, typed: str | None, label: Text, action: str
) -> None:
    """Act as the button of a question would, unless the game was picked on a guess."""
    confirm_id = component_id("game", action, listing.id)
    if choosing.is_guess(interaction, listing, typed):
        asking = is_this_meant(choosing.title(interaction, listing), label, confirm_id)
        await reply(interaction, asking, private=True)
    else:
        await route(interaction, confirm_id)


class Games(Feature):
    prefix = "game"
    game = app_commands.Group(name="game", description="The games in this channel, and past ones")

    @game.command(description="Bring a game's board to the bottom of the channel")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=choosing.suggest_any)
    @answered
    @makes_a_move
    async def show(self, interaction: Interaction, game: str | None = None) -> None:
        here = await choosing.here(interaction)
        own = [] if game else [one for one in here if one.seats(interaction.user.id)]
        listing = choosing.pick(interaction, own or here, game, _NO_GAME_HERE)
        in_its_thread = listing.place.channel_id != interaction.channel_id
        if in_its_thread and not listing.seats(interaction.user.id):
            pointer = [say("That game is in its own thread."), go_to_game(listing.place)]
            await reply(interaction, screen(joined(" ", pointer)), private=True)
            return
        await defer(interaction)
        session = await self.bot.sessions.get(listing.id)
        displays, responder = game_cogs(self.bot)[listing.kind].displays, Responder.of(interaction)
        if responder.private and not session.solo:  # A private reply cannot be a shared board.
            await reply(interaction, screen(go_to_game(session.place) or say("in play")))
            return
        displays.show_publicly(responder, session)
        displays.follow_in_text(responder, session, afresh=True)
        await self.bot.sessions.announce(session.id)

    @game.command(description="List your games in every channel and server, your turn first")
    @answered
    async def mine(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        await reply(interaction, await lists.my_games(interaction))

    @game.command(description="Type your move, in any game")
    @app_commands.describe(move="Such as b2, F5, QS, or three cards to pass", game=_WHICH)
    @app_commands.autocomplete(move=typed_moves.suggest, game=choosing.suggest_own)
    @answered
    @makes_a_move
    async def move(self, interaction: Interaction, move: str, game: str | None = None) -> None:
        Responder.of(interaction).acknowledge_soon()
        own = await choosing.own(interaction)
        if game or not own:
            own = [choosing.pick(interaction, own, game, _NOT_PLAYING)]
        await typed_moves.play(interaction, own, move)

    @game.command(description="Resign your game, or leave your table")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=choosing.suggest_own)
    @answered
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        Responder.of(interaction).acknowledge_soon()
        listing = choosing.pick(interaction, await choosing.own(interaction), game, _NOT_PLAYING)
        await _do_or_ask(interaction, listing, game, say("Resign or leave"), "resign")

    @on_click("resign")
    async def _resign(self, interaction: Interaction, game_id: int) -> None:
        await acknowledge(interaction)
        choosing.numbered(await choosing.own(interaction), game_id)
        user_id = interaction.user.id
        after = await self.bot.sessions.apply(game_id, lambda now: actions.leave(now, user_id))
        words = say("You have left your game of {game}.", game=after.game.title)
        if after.called_off:
            words = say("Your game of {game} is called off, unrated.", game=after.game.title)
        elif after.ending is Ending.RESIGNED:
            words = say("You have resigned your game of {game}.", game=after.game.title)
        await update(interaction, screen(words, accent=Accent.OVER))

    @game.command(description="Stop a game, unrated (moderators)")
    @app_commands.describe(game=_WHICH)
    @app_commands.autocomplete(game=choosing.suggest_any)
    @answered
    async def stop(self, interaction: Interaction, game: str | None = None) -> None:
        require_moderator(interaction)
        listing = choosing.pick(interaction, await choosing.here(interaction), game, _NO_GAME_HERE)
        await _do_or_ask(interaction, listing, game, say("Stop it"), "stop")

    @on_click("stop")
    async def _stop(self, interaction: Interaction, game_id: int) -> None:
        require_moderator(interaction)
        await acknowledge(interaction)
        listing = choosing.numbered(await choosing.here(interaction), game_id)
        await self.bot.sessions.apply(listing.id, lambda now: _stopped(now, interaction.user.id))
        stopped = say("Stopped {game}.", game=choosing.title(interaction, listing))
        await update(interaction, screen(stopped, accent=Accent.OVER))

    @game.command(name="list", description="List the games in the channels that you can see")
    @answered
    async def list_games(self, interaction: Interaction) -> None:
        await self._list(interaction)

    @on_click("list")
    async def _list(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        await reply(interaction, await lists.games_here(interaction))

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
