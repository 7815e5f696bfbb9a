"""The buttons on a tournament's messages."""

from collections.abc import Callable

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.questions import question
from bot.words.text import bold, joined, say, say_as
from cogs.common.checks import is_allowed, kept_out_of, may_ping, require_moderator
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, acknowledge, chosen_number, defer, reply, update
from cogs.play.notices import go_to_game
from cogs.play.opening import person
from cogs.tournaments import breakdown, changes, choosing, scoring, screens, words
from cogs.tournaments.director import Director
from storage.tables.tournaments import Entrant, Stage, Tournament


class TournamentButtons:
    def __init__(self, bot: Parlour, director: Director) -> None:
        self.bot = bot
        self._director = director

    @on_click("join")
    async def _join(self, interaction: Interaction, tournament_id: int) -> None:
        await defer(interaction, private=True)
        found = await choosing.clicked(interaction, tournament_id)
        await self._change(found, changes.join, person(interaction.user))
        said = say("You are in. Pings are off, so watch for each round here.")
        if may_ping(self.bot, found.server_id, interaction.user.id):
            said = say("You are in. I will ping you when each round begins.")
        late = say("You play from the next round.") if found.stage is Stage.RUNNING else None
        await reply(interaction, screens.note(joined(" ", [said, late])))

    @on_click("leave")
    async def _leave(self, interaction: Interaction, tournament_id: int) -> None:
        await defer(interaction, private=True)
        found = await choosing.clicked(interaction, tournament_id)
        entrant = _still_in(found, interaction.user.id)
        if found.stage is Stage.SIGN_UP:
            await self._change(found, changes.leave_sign_up, entrant)
            await reply(interaction, screens.note(say("You are out. **Join** puts you back in.")))
            return
        asked = say(
            "Leave for good? You keep your points, and give up the games that you have not "
            "finished."
        )
        label = say_as("oneself, from a tournament", "Withdraw")
        confirm = screens.button_id(found, "withdraw", entrant.id)
        await reply(interaction, question(asked, label, confirm))

    @on_click("game")
    async def _my_game(self, interaction: Interaction, tournament_id: int) -> None:
        await defer(interaction, private=True)
        found = await choosing.clicked(interaction, tournament_id)
        entrant = _still_in(found, interaction.user.id)
        own = (one.playing for one in found.this_round if entrant.id in one.seats)
        game_id = next((game.game_id for game in own if game), None)
        link = go_to_game((await self.bot.sessions.get(game_id)).place) if game_id else None
        said = link or say("You have no game on just now. Wait for your next.")
        await reply(interaction, screens.note(said))

    @on_click("standings")
    async def _standings(self, interaction: Interaction, tournament_id: int) -> None:
        await defer(interaction, private=True)
        found = await choosing.clicked(interaction, tournament_id)
        entrant = found.entrant(interaction.user.id)
        page = breakdown.page_of(scoring.tally(found), entrant.id) if entrant else 0
        await reply(interaction, breakdown.standings(found, page))

    @on_click("page")
    async def _turn_page(self, interaction: Interaction, tournament_id: int, page: int) -> None:
        await acknowledge(interaction)
        found = await choosing.clicked(interaction, tournament_id)
        await update(interaction, breakdown.standings(found, page))

    @on_click("rounds")
    async def _rounds(self, interaction: Interaction, tournament_id: int) -> None:
        await acknowledge(interaction)
        found = await choosing.clicked(interaction, tournament_id)
        player = chosen_number(interaction, found.players)
        await update(interaction, breakdown.rounds_played(found, player))

    @on_click("withdraw")
    async def _withdraw(
        self, interaction: Interaction, tournament_id: int, entrant_id: int
    ) -> None:
        await acknowledge(interaction)
        found = await choosing.clicked(interaction, tournament_id)
        entrant, user_id = found.entrants.get(entrant_id), interaction.user.id
        if entrant is None:
            raise Refusal(choosing.NOT_ENTERED)
        changes.require_live(found)
        if entrant.user_id == user_id:
            await self._change(found, changes.leave, user_id)
        else:
            require_moderator(interaction)
            await self._change(found, changes.withdraw, entrant)
        done = say("{name} has been withdrawn.", name=bold(entrant.name))
        await update(interaction, screens.note(done))

    @on_click("start")
    async def _start(self, interaction: Interaction, tournament_id: int) -> None:
        require_moderator(interaction)
        await acknowledge(interaction)
        found = await choosing.clicked(interaction, tournament_id)
        if not is_allowed(self.bot, found.server_id, found.channel_id):
            raise Refusal(kept_out_of(found.channel_id))
        await self._change(found, changes.start, self.bot.rng)
        started = say("{tournament} has started.", tournament=words.title(found.plan))
        await update(interaction, screens.note(started))

    @on_click("cancel")
    async def _cancel(self, interaction: Interaction, tournament_id: int) -> None:
        require_moderator(interaction)
        await acknowledge(interaction)
        found = await choosing.clicked(interaction, tournament_id)
        await self._change(found, changes.cancel)
        await update(interaction, screens.note(say("It is cancelled.")))

    async def _change(self, found: Tournament, change: Callable[..., None], *args: object) -> None:
        await changes.apply(self.bot.store, found.id, change, *args)
        self._director.wake(found.id)


def _still_in(tournament: Tournament, user_id: int) -> Entrant:
    changes.require_live(tournament)
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.id in scoring.tally(tournament).out:
        raise Refusal(say("You are not in this tournament."))
    return entrant
