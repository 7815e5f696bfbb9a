"""`/hearts`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.sessions import actions
from bot.sessions.actions import Action
from bot.sessions.session import Session
from bot.warming import start_warming, warmed
from cogs.common.feature import answered, on_click
from cogs.common.game_cog import GameCog, person
from cogs.common.notices import game_id as id_in
from cogs.common.paging import stepper
from cogs.common.replies import Interaction, chosen_values, defer, reply, server_of, update
from cogs.common.screen import Block, Screen, screen
from cogs.hearts import house_rules, scores, screens
from cogs.hearts.game import HeartsGame
from cogs.hearts.hints import hint
from cogs.hearts.panels import Panels
from engines.game import Options
from engines.hearts.advice import advise
from engines.hearts.options import Rules
from engines.hearts.players import DEFAULT_LEVEL


class HeartsCog(GameCog):
    prefix = "hearts"
    emoji = "♥️"
    feats = {"moons": "Moons shot"}  # noqa: RUF012
    how_to_play = (
        "Four play, and bots fill the empty seats. **The lowest score wins.**\n"
        "- Pass three cards: left, then right, then across, then none.\n"
        "- 2♣ leads. Follow suit if you can. The highest card of the suit led takes the trick, "
        "and leads next.\n"
        "- Each heart that you take is 1 point, and Q♠ is 13.\n"
        "- No points fall on the first trick, and hearts are not led until a heart or Q♠ has "
        "fallen, unless you hold nothing else.\n"
        "- Take all 26 to *shoot the moon*: everyone else gets 26 instead.\n"
        "- The game ends when someone reaches 100.\n\n"
        "**Omnibus** makes J♦ worth −10. In **Complex** Hearts Q♠ is 13i too, 10♣ multiplies "
        "your hand by 2i, and the total nearest to zero wins.\n\n"
        "Tap **My hand** to see your cards. Nobody else can."
    )
    hearts = app_commands.Group(name="hearts", description="Hearts, with bots in the empty seats")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot, HeartsGame(bot))
        self._panels = Panels(bot, self.boards)

    async def cog_load(self) -> None:
        start_warming("hearts")

    async def cog_unload(self) -> None:
        await super().cog_unload()
        self._panels.close()

    def lobby(self, session: Session) -> Screen:
        return screens.lobby(session)

    def board(self, session: Session) -> Screen:
        return screens.table(session)

    def moments(self, session: Session) -> int:
        return max(1, len(session.position.view(None).history))

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        return scores.finished_hand(session, step)

    def changed(self, session: Session) -> None:
        super().changed(session)
        self._panels.changed(session)

    def adopt(self, interaction: Interaction, session: Session) -> None:
        if interaction.message and interaction.message.flags.ephemeral:
            self._panels.adopt(interaction, session)
        else:
            super().adopt(interaction, session)

    def redraw(self, session: Session) -> None:
        super().redraw(session)
        self._panels.changed(session)

    def _server_rules(self, interaction: Interaction) -> Rules:
        house = self.bot.servers.settings(server_of(interaction)).house_rules
        return Rules.from_options(house.get(self.game.name, {}))

    async def quick_start(self, interaction: Interaction) -> None:
        options = {**self._server_rules(interaction).to_options(), "level": DEFAULT_LEVEL}
        await self.open_game(interaction, self.draft(interaction, options))

    @hearts.command(description="Open a table for one to four people")
    @app_commands.describe(
        rules="Which Hearts; house rules are in the lobby",
        level="How well the bots play; medium by default",
        target="Play to this score, or in Complex Hearts this radius",
        hands="Play this many hands instead",
        aggression="How much an expert risks to hurt the leader, from 0 to 100",
    )
    @answered
    async def play(
        self,
        interaction: Interaction,
        rules: Literal["standard", "omnibus", "complex"] | None = None,
        level: Literal["easy", "classic", "medium", "expert"] | None = None,
        target: app_commands.Range[int, 10, 500] | None = None,
        hands: app_commands.Range[int, 1, 40] | None = None,
        aggression: app_commands.Range[int, 0, 100] | None = None,
    ) -> None:
        if target and hands:
            raise Refusal("A game has one length. Give `target` or `hands`, but not both.")
        if aggression is not None and level not in (None, "expert"):
            raise Refusal(
                "Only `expert` bots have an `aggression`. Pick that level, or leave it out."
            )
        chosen = self._server_rules(interaction)
        chosen = replace(chosen, variant=rules or chosen.variant, hands=hands or chosen.hands)
        chosen = house_rules.with_limit(chosen, target) if target else chosen
        options = {**chosen.to_options(), "level": level or DEFAULT_LEVEL}
        if aggression is not None:
            options |= {"level": "expert", "aggression": aggression}
        await self.open_game(interaction, self.draft(interaction, options))

    @hearts.command(description="Show your cards, to you alone")
    @answered
    async def hand(self, interaction: Interaction) -> None:
        session = await self.own_game(interaction)
        if session is None:
            raise Refusal("You hold no cards in this channel. `/hearts play` opens a table.")
        await defer(interaction, private=True)
        user_id = interaction.user.id
        session = await self.bot.sessions.apply(
            session.id, lambda now: actions.come_back(now, user_id)
        )
        self._open_panel(interaction, session)

    def _open_panel(self, interaction: Interaction, session: Session) -> None:
        self._panels.adopt(interaction, session)
        self._panels.changed(session)

    async def _act_and_open(self, interaction: Interaction, game_id: int, action: Action) -> None:
        session = await self.act(interaction, game_id, action)
        if session.state is not None:
            self._open_panel(interaction, session)

    @on_click("hand")
    async def _my_hand(self, interaction: Interaction, game_id: int, decision: int) -> None:
        user_id = interaction.user.id
        await self._act_and_open(interaction, game_id, lambda now: actions.come_back(now, user_id))

    @on_click("refresh")
    async def _refresh(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self._my_hand(interaction, game_id, decision)

    @on_click("pass")
    async def _pass(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self.move(interaction, game_id, decision, " ".join(chosen_values(interaction)))

    @on_click("start")
    async def _start(self, interaction: Interaction, game_id: int, decision: int) -> None:
        user_id = interaction.user.id
        await self._act_and_open(interaction, game_id, lambda now: actions.start(now, user_id))

    @on_click("quick")
    async def _quick_game(self, interaction: Interaction, game_id: int, decision: int) -> None:
        shorten = _changing(interaction, lambda _: {"hands": house_rules.QUICK_GAME_HANDS})
        user_id = interaction.user.id
        await self._act_and_open(
            interaction, game_id, lambda now: actions.start(shorten(now), user_id)
        )

    @on_click("rules")
    async def _rules(
        self, interaction: Interaction, game_id: int, decision: int, menu: str
    ) -> None:
        def picked(options: Options) -> Options:
            rules = Rules.from_options(options)
            return house_rules.changed(rules, menu, chosen_values(interaction)).to_options()

        await self.act(interaction, game_id, _changing(interaction, picked))

    @on_click("level")
    async def _level(self, interaction: Interaction, game_id: int, decision: int) -> None:
        level = "".join(chosen_values(interaction))
        if level not in self.game.levels:
            raise UnknownComponent
        await self.act(interaction, game_id, _changing(interaction, lambda _: {"level": level}))

    @on_click("leave")
    async def _leave(self, interaction: Interaction, game_id: int, decision: int) -> None:
        session = await self.session(interaction, game_id)
        actions.require_seat(session, interaction.user.id)
        if session.decisions and len(session.people) == 1:
            await reply(interaction, screens.last_to_leave(session), private=True)
        else:
            await self._quit(interaction, game_id, decision)

    @on_click("quit")
    async def _quit(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self.act(interaction, game_id, lambda now: actions.leave(now, interaction.user.id))

    @on_click("sit")
    async def _sit(self, interaction: Interaction, game_id: int, decision: int) -> None:
        session, joiner = await self.session(interaction, game_id), person(interaction.user)
        newcomer = all(one.user_id != joiner.user_id for one in session.participants)
        if newcomer and session.decisions and len(session.people) < self.game.seats - 1:
            await reply(interaction, screens.free_seats(session), private=True)
        else:
            await self._act_and_open(
                interaction, game_id, lambda now: actions.take_seat(now, joiner)
            )

    @on_click("seat")
    async def _seat(self, interaction: Interaction, game_id: int, decision: int, seat: int) -> None:
        joiner = person(interaction.user)
        await self.act(interaction, game_id, lambda now: actions.take_seat(now, joiner, seat))

    @on_click("hint")
    async def _hint(self, interaction: Interaction, game_id: int, decision: int) -> None:
        view = await self.take_hint(interaction, game_id, decision)
        await warmed("hearts")
        advice = await self.bot.workers.think.run(advise, view, self.bot.rng)
        await reply(interaction, hint(view, advice))

    @on_click("hands")
    async def _past_hands(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await reply(interaction, await self._past_hand(interaction, game_id, None), private=True)

    @on_click("past")
    async def _turn_to(
        self, interaction: Interaction, game_id: int, decision: int, hand: int
    ) -> None:
        await update(interaction, await self._past_hand(interaction, game_id, hand))

    async def _past_hand(self, interaction: Interaction, game_id: int, index: int | None) -> Screen:
        session = await self.session(interaction, game_id)
        if session.state is None:
            raise UnknownComponent
        last = self.moments(session) - 1
        index = last if index is None else max(0, min(index, last))
        steps = stepper(lambda to: id_in(session, "past", to), index, last) if last else None
        return screen(*self.moment(session, index), steps)


def _changing(interaction: Interaction, change: Callable[[Options], Options]) -> Action:
    def action(now: Session) -> Session:
        options = {**now.options, **change(now.options)}
        return actions.change_options(now, interaction.user.id, options)

    return action


async def setup(bot: Parlour) -> None:
    await bot.add_cog(HeartsCog(bot))
