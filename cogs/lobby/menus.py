"""The private menus from which a game is started by taps: a game's own, and Challenge."""

from functools import partial

from cachetools import LRUCache

from bot.client import Parlour
from bot.outages.reachability import best_effort
from bot.refusals import Refusal
from bot.screens.questions import question
from bot.screens.screen import (
    Accent,
    Beside,
    Button,
    ButtonStyle,
    PeopleMenu,
    component_id,
    row,
    screen,
)
from bot.sessions import actions, hosting
from bot.sessions.actions import Person
from bot.sessions.session import Session
from bot.words.text import bold, heading, lines, markup, say, small
from cogs.common.checks import require_allowed_channel, require_server
from cogs.common.feature import on_click
from cogs.common.looks import server_of
from cogs.common.replies import Interaction, chosen_people, look_up, show_menu, update
from cogs.common.responder import Responder
from cogs.lobby import screens
from cogs.lobby.message import Lobbies
from cogs.play import clock_options, notices, opening, seeks
from cogs.play.game_cog import GameCog, game_cogs
from storage.tables import alerts, games
from storage.tables.games import Clock

_SLOW = "1d"
_PICK_ANOTHER = say("Pick another person, and not yourself or a bot.")
_TELL_ME = small(say("Tell me when someone wants this game"))
_id = partial(component_id, "lobby")


class GameMenus:
    def __init__(self, bot: Parlour, lobbies: Lobbies) -> None:
        self._bot = bot
        self._lobbies = lobbies
        self._rivals = LRUCache[int, Person](1000)
        """The people on Challenge menus, by id. A name can overflow a button's id."""
        self._latest = LRUCache[tuple[int, int], Responder](200)
        """The reply that holds the last menu, by person and the public message that they tapped."""

    @on_click("game")
    async def _show(self, interaction: Interaction, kind: str) -> None:
        lobby, tapped = self._lobbies.of(server_of(interaction)), interaction.message
        if lobby and tapped and tapped.id == lobby.message_id:
            lobby.may_move = not tapped.pinned
            lobby.renew()
        require_allowed_channel(interaction)
        require_server(interaction)
        await self._turn_to(interaction, kind, slow=False)
        if tapped and not tapped.flags.ephemeral:
            await self._replace_menu((interaction.user.id, tapped.id), Responder.of(interaction))

    async def _replace_menu(self, key: tuple[int, int], menu: Responder) -> None:
        """A few old menus, or the links that they become, would push the lobby off a phone."""
        earlier, self._latest[key] = self._latest.get(key), menu
        if earlier and earlier.works and earlier.private:
            await best_effort(earlier.delete())

    @on_click("pace")
    async def _turn_to(self, interaction: Interaction, kind: str, slow: int) -> None:
        cog, server_id = self._cog(kind), server_of(interaction)
        anyone = Button(say("Anyone"), _id("anyone", kind, int(slow)), ButtonStyle.success)
        if await seeks.own_request(interaction, kind):
            anyone = Button(say("Withdraw my request"), _id("withdraw", kind, int(slow)))
        tell = Button(say("Tell me"), _id("tell", kind, int(slow), 1), emoji="🔔")
        if interaction.user.id in await self._bot.store.read(alerts.of_game, server_id, kind):
            tell = Button(say("Stop"), _id("tell", kind, int(slow), 0), emoji="🔕")
        seats = cog.game.seats(cog.usual_options(interaction))
        menu = screen(
            lines(heading(markup("{} {}", cog.emoji, cog.title)), say("Who will you play?")),
            row(
                Button(say("The bot"), _id("bot", kind), ButtonStyle.success),
                anyone,
                Button(say("Rules"), _id("rules", kind, int(slow))),
            ),
            PeopleMenu(_id("friend", kind, int(slow)), say("A friend…"), seats - 1),
            self._pace(interaction, slow, _id("pace", kind, int(not slow))),
            Beside(_TELL_ME, tell) if server_id > 0 else None,
            accent=Accent.WAIT,
        )
        await show_menu(interaction, menu)

    def _pace(self, interaction: Interaction, slow: int, other_id: str) -> Beside:
        usual = Clock(self._bot.servers.settings(server_of(interaction)).turn_seconds)
        clock = clock_options.chosen(_SLOW, for_two=True) if slow else usual
        label = say("Usual clock") if slow else say("Slow game")
        return Beside(small(markup("⏱️ {}", clock_options.name(clock))), Button(label, other_id))

    @on_click("rules")
    async def _show_rules(self, interaction: Interaction, kind: str, slow: int) -> None:
        rules = screens.rules(self._cog(kind), _id("bot", kind), _id("pace", kind, slow))
        await show_menu(interaction, rules)

    @on_click("bot")
    async def _play_the_bot(self, interaction: Interaction, kind: str) -> None:
        await self._open(interaction, actions.fill_and_start(self._draft(interaction, kind)))

    @on_click("anyone")
    async def _play_anyone(self, interaction: Interaction, kind: str, slow: int) -> None:
        await self._open(interaction, opening.as_request(self._draft(interaction, kind, slow)))

    @on_click("friend")
    async def _play_friends(self, interaction: Interaction, kind: str, slow: int) -> None:
        friends = [Person(*one) for one in chosen_people(interaction)]
        await self._invite(interaction, kind, slow, friends)

    @on_click("withdraw")
    async def _withdraw(self, interaction: Interaction, kind: str, slow: int) -> None:
        user_id = interaction.user.id
        if own := await seeks.own_request(interaction, kind):
            await self._bot.sessions.apply(own.id, lambda now: actions.decline(now, user_id))
        await self._turn_to(interaction, kind, slow)

    @on_click("tell")
    async def _tell(self, interaction: Interaction, kind: str, slow: int, wanted: int) -> None:
        assert interaction.channel_id is not None
        who = server_of(interaction), self._cog(kind).prefix, interaction.user.id
        if wanted:
            await self._bot.store.write(alerts.add, *who, interaction.channel_id)
        else:
            await self._bot.store.write(alerts.remove, *who)
        await self._turn_to(interaction, kind, slow)

    @on_click("stop")
    async def _stop_from_a_ping(self, interaction: Interaction, kind: str) -> None:
        who = server_of(interaction), kind, interaction.user.id
        await self._bot.store.write(alerts.remove, *who)
        done = say("I will not tell you when someone wants {game}.", game=self._cog(kind).title)
        await show_menu(interaction, screen(done, accent=Accent.OVER))

    async def challenge(self, interaction: Interaction, rival: opening.Someone) -> None:
        require_server(interaction)
        require_allowed_channel(interaction)
        if rival.bot or rival.id == interaction.user.id:
            raise Refusal(_PICK_ANOTHER)
        self._rivals[rival.id] = opening.person(rival)
        await self._show_challenge(interaction, rival.id, slow=False)

    @on_click("rival")
    async def _show_challenge(self, interaction: Interaction, rival_id: int, slow: int) -> None:
        cogs = game_cogs(self._bot).values()
        menu = screen(
            say("Challenge {name} to which game?", name=bold(self._rival(rival_id).name)),
            *screens.game_buttons(cogs, partial(_id, "challenge", rival_id, int(slow))),
            self._pace(interaction, slow, _id("rival", rival_id, int(not slow))),
            accent=Accent.WAIT,
        )
        await show_menu(interaction, menu)

    @on_click("challenge")
    async def _challenge(
        self, interaction: Interaction, rival_id: int, slow: int, kind: str
    ) -> None:
        await self._invite(interaction, kind, slow, [self._rival(rival_id)])

    def _rival(self, rival_id: int) -> Person:
        if rival_id not in self._rivals:
            # Translators: Challenge is the command on a member's Apps menu.
            raise Refusal(say("That menu has lapsed. Pick **Challenge** on them again."))
        return self._rivals[rival_id]

    async def _invite(
        self, interaction: Interaction, kind: str, slow: int, friends: list[Person]
    ) -> None:
        draft, user_id = self._draft(interaction, kind, slow), interaction.user.id
        if not (friends := [one for one in friends if one.user_id != user_id]):
            raise Refusal(_PICK_ANOTHER)
        if draft.game.seating.for_two:
            return await self._open(interaction, actions.invite(draft, friends[0]))
        closed = hosting.set_door(draft, user_id, closed=True)
        return await self._open(interaction, hosting.invite(closed, user_id, friends))

    def _cog(self, kind: str) -> GameCog:
        return look_up(game_cogs(self._bot), kind)

    def _draft(self, interaction: Interaction, kind: str, slow: int = False) -> Session:
        cog = self._cog(kind)
        options = {**cog.usual_options(interaction), "level": cog.game.default_level, "rated": True}
        return opening.draft(interaction, cog.game, options, clock=_SLOW if slow else None)

    async def _open(self, interaction: Interaction, draft: Session) -> None:
        cog, place = self._cog(draft.game.name), draft.place
        seated = interaction.user.id, place.home_id, cog.prefix
        if not draft.is_request and (
            game_id := await self._bot.store.read(games.seated_in, *seated)
        ):
            return await self._offer_old_game(interaction, await self._bot.sessions.get(game_id))
        aside = self._lobbies.is_in(place.server_id, place.home_id)
        return await cog.opener.open_for(interaction, draft, aside=aside)

    async def _offer_old_game(self, interaction: Interaction, old: Session) -> None:
        """A person has one game of a kind in a channel, and theirs may be in a forgotten thread."""
        self._cog(old.game.name).displays.redraw(old)
        words = say("You are in a game of {game} here already.", game=old.game.title)
        end_it = Button(say("End it"), _id("end", old.id))
        await update(interaction, notices.signpost(old, words, end_it))

    @on_click("end")
    async def _ask_to_end(self, interaction: Interaction, game_id: int) -> None:
        asked = say("Resign that game? If it is rated and has really begun, that is a loss.")
        confirm_id = component_id("game", "resign", game_id)
        await update(interaction, question(asked, say("Resign or leave"), confirm_id))
