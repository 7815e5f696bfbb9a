"""`/hearts`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from cachetools import LRUCache
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal, Sealed, UnknownComponent
from bot.screens.screen import Block, Button, Choice, Menu, Row, Screen
from bot.sessions import actions
from bot.sessions.actions import Action
from bot.sessions.scene import Scene, scene_for
from bot.sessions.session import Session
from bot.words.text import Text, say
from bot.workers.warming import warmed
from cogs.common.feature import answered, on_click
from cogs.common.replies import Interaction, chosen_values, defer, reply, server_of, update
from cogs.common.responder import Responder
from cogs.hearts import board, credits, house_rules, lobby, panel, past, reviews, scores
from cogs.hearts.daily import HeartsPuzzle
from cogs.hearts.game import DuplicateHearts, HeartsGame, self_check
from cogs.hearts.suggestions import suggest_moves
from cogs.play import opening
from cogs.play.game_cog import GameCog
from cogs.play.notices import steady_id
from cogs.play.opening import person
from engines.game import Options
from engines.hearts.advice import Advice, advise
from engines.hearts.options import Rules
from engines.hearts.reading import read_move
from engines.hearts.review import Mistake
from engines.hearts.view import View

_KEPT = 256

_Turn = tuple[int, int | None, int | None]
"""A game, a seat and its decision number. Seats that pass together have the same number."""


class HeartsCog(GameCog):
    game_class = HeartsGame
    engine = "hearts"
    self_check = staticmethod(self_check)
    daily_puzzle = HeartsPuzzle
    tournament = DuplicateHearts()
    emoji = "♥️"
    feats = {"moons": say("Moons shot")}  # noqa: RUF012
    how_to_play = say(
        "Three to five play, and bots fill the empty seats. **The lowest score wins.**\n"
        "- Pass three cards: left, then right, then further round, then none.\n"
        "- The lowest club leads. Follow suit if you can. The highest card of the suit led "
        "takes the trick, and leads next.\n"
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
        super().__init__(bot)
        self._hints: LRUCache[_Turn, Advice] = LRUCache(_KEPT)
        # By game and participant.
        self._reviews: LRUCache[tuple[int, int], list[Mistake]] = LRUCache(_KEPT)

    def lobby(self, scene: Scene[View]) -> Screen:
        return lobby.lobby(scene)

    def board(self, scene: Scene[View]) -> Screen:
        return board.table(scene)

    def private(self, scene: Scene[View]) -> Screen:
        return panel.panel(scene, self._hints.get(_turn_of(scene)))

    async def hint(self, scene: Scene[View]) -> None:
        await warmed("hearts")
        advice = await self.bot.workers.think.run(advise, scene.view, self.bot.rng)
        self._hints[_turn_of(scene)] = advice

    def read_move(self, scene: Scene[View], typed: str) -> str:
        return read_move(typed)

    def suggest_moves(self, scene: Scene[View], typed: str) -> Sequence[Choice]:
        return suggest_moves(scene.view, typed)

    def moments(self, session: Session) -> int:
        return max(1, len(past.steps(session.position.view(None))))

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        scene = scene_for(session)
        hands = Button(say("Past hands"), steady_id(scene, "hands"))
        return [*past.step(scene, step), Row((past.review_button(scene), hands))]

    def how_it_ended(self, scene: Scene[View]) -> Text:
        return super().how_it_ended(credits.at_end(scene))

    def default_menus(self, defaults: Options, id_of: Callable[[str], str]) -> Sequence[Menu]:
        return house_rules.menus(Rules.from_options(defaults), id_of)

    def changed_defaults(self, defaults: Options, menu: str, picked: Sequence[str]) -> Options:
        return house_rules.changed(Rules.from_options(defaults), menu, picked).to_options()

    def _server_rules(self, interaction: Interaction) -> Rules:
        house = self.bot.servers.settings(server_of(interaction)).house_rules
        return Rules.from_options(house.get(self.game.name, {}))

    async def quick_start(self, interaction: Interaction) -> None:
        await self.open_game(interaction, options=self._server_rules(interaction).to_options())

    @hearts.command(description="Open a table for one to five people")
    @app_commands.describe(
        rules="Which Hearts; house rules are in the lobby",
        level="How well the bots play; medium by default",
        target="Play to this score, or in Complex Hearts this radius",
        hands="Play this many hands instead",
        aggression="How much an expert risks to hurt the leader, from 0 to 100",
        players="How many seats; bots fill the empty ones. 4 by default",
    )
    @opening.play_options(for_two=False)
    @answered
    async def play(
        self,
        interaction: Interaction,
        rules: Literal["standard", "omnibus", "complex"] | None = None,
        level: Literal["easy", "classic", "medium", "expert"] | None = None,
        target: app_commands.Range[int, 10, 500] | None = None,
        hands: app_commands.Range[int, 1, 40] | None = None,
        aggression: app_commands.Range[int, 0, 100] | None = None,
        rated: bool = True,
        players: app_commands.Range[int, 3, 5] | None = None,
        clock: str | None = None,
    ) -> None:
        if target and hands:
            raise Refusal(say("A game has one length. Give `target` or `hands`, but not both."))
        if aggression is not None and level not in (None, "expert"):
            raise Refusal(
                say("Only `expert` bots have an `aggression`. Pick that level, or leave it out.")
            )
        chosen = self._server_rules(interaction)
        chosen = replace(chosen, variant=rules or chosen.variant, hands=hands or chosen.hands)
        chosen = replace(chosen, players=players or chosen.players)
        chosen = house_rules.with_limit(chosen, target) if target else chosen
        options = chosen.to_options()
        if aggression is not None:
            level, options = "expert", {**options, "aggression": aggression}
        await self.open_game(interaction, level, rated=rated, clock=clock, options=options)

    @hearts.command(description="Show your cards, to you alone")
    @answered
    async def hand(self, interaction: Interaction) -> None:
        session = await self.clicks.own_game(interaction)
        if session is None:
            raise Refusal(say("You hold no cards in this channel. `/hearts play` opens a table."))
        await defer(interaction, private=True)
        user_id = interaction.user.id
        session = await self.bot.sessions.apply(
            session.id, lambda now: actions.come_back(now, user_id)
        )
        self.displays.show_privately(Responder.of(interaction), session)

    async def _act_and_open(self, interaction: Interaction, game_id: int, action: Action) -> None:
        await self.clicks.act(interaction, game_id, action, open_private=True)

    @on_click("hand", "refresh")
    async def _my_hand(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self._act_and_open(interaction, game_id, lambda now: _come_back(now, user_id))

    @on_click("pass")
    async def _pass(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self.move(interaction, game_id, decision, " ".join(chosen_values(interaction)))

    @on_click("start")
    async def _start(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self._act_and_open(interaction, game_id, lambda now: actions.start(now, user_id))

    @on_click("quick")
    async def _quick_game(self, interaction: Interaction, game_id: int) -> None:
        shorten = _changing(interaction, lambda _: {"hands": house_rules.QUICK_GAME_HANDS})
        user_id = interaction.user.id
        await self._act_and_open(
            interaction, game_id, lambda now: actions.start(shorten(now), user_id)
        )

    @on_click("rules")
    async def _rules(self, interaction: Interaction, game_id: int, menu: str) -> None:
        def picked(options: Options) -> Options:
            return self.changed_defaults(options, menu, chosen_values(interaction))

        await self.clicks.act(interaction, game_id, _changing(interaction, picked))

    @on_click("level")
    async def _level(self, interaction: Interaction, game_id: int) -> None:
        level = "".join(chosen_values(interaction))
        if level not in self.game.levels:
            raise UnknownComponent
        await self.clicks.act(
            interaction, game_id, _changing(interaction, lambda _: {"level": level})
        )

    @on_click("leave")
    async def _leave(self, interaction: Interaction, game_id: int) -> None:
        session = await self.clicks.session(interaction, game_id)
        seat = actions.require_seat(session, interaction.user.id)
        if session.decisions:
            asked = lobby.leaving(scene_for(session), session.player(seat))
            await reply(interaction, asked, private=True)
        else:
            await self._quit(interaction, game_id)

    @on_click("quit")
    async def _quit(self, interaction: Interaction, game_id: int) -> None:
        await self.clicks.act(
            interaction, game_id, lambda now: actions.leave(now, interaction.user.id)
        )

    @on_click("sit")
    async def _sit(self, interaction: Interaction, game_id: int) -> None:
        session, joiner = await self.clicks.session(interaction, game_id), person(interaction.user)
        newcomer = all(one.user_id != joiner.user_id for one in session.participants)
        if newcomer and session.decisions and len(session.people) < len(session.seats) - 1:
            await reply(interaction, lobby.free_seats(scene_for(session)), private=True)
        else:
            await self._act_and_open(
                interaction, game_id, lambda now: actions.take_seat(now, joiner)
            )

    @on_click("seat")
    async def _seat(self, interaction: Interaction, game_id: int, seat: int) -> None:
        joiner = person(interaction.user)
        await self.clicks.act(
            interaction, game_id, lambda now: actions.take_seat(now, joiner, seat)
        )

    @on_click("scores")
    async def _scores(self, interaction: Interaction, game_id: int) -> None:
        scene = await self._scene(interaction, game_id, from_own_seat=True)
        await reply(interaction, scores.sheet(scene, len(scene.view.history)), private=True)

    @on_click("sheet")
    async def _turn_sheet(self, interaction: Interaction, game_id: int, page: int) -> None:
        scene = await self._scene(interaction, game_id, from_own_seat=True)
        await update(interaction, scores.sheet(scene, page))

    @on_click("hands")
    async def _past_hands(self, interaction: Interaction, game_id: int) -> None:
        scene = await self._scene(interaction, game_id)
        await reply(interaction, past.hand_page(scene, len(scene.view.history)), private=True)

    @on_click("past")
    async def _turn_to_hand(self, interaction: Interaction, game_id: int, hand: int) -> None:
        await update(interaction, past.hand_page(await self._scene(interaction, game_id), hand))

    @on_click("trick")
    async def _turn_to_trick(self, interaction: Interaction, game_id: int, step: int) -> None:
        await update(interaction, past.step_page(await self._scene(interaction, game_id), step))

    @on_click("review")
    async def _review(self, interaction: Interaction, game_id: int) -> None:
        scene, user_id = await self._scene(interaction, game_id), interaction.user.id
        if not scene.ending:
            raise UnknownComponent
        player = next((one for _, one in scene.sitters if one and one.user_id == user_id), None)
        if player is None:
            raise Refusal(say("A review is of your own cards, and you played none in this game."))
        mistakes = self._reviews.get((game_id, player.number))
        if mistakes is None:
            self.bot.workers.study.check_room()
            self.bot.heavy_work.spend(user_id)
            await defer(interaction, private=True)
            await warmed("hearts")
            session = await self.bot.sessions.get(game_id)
            mistakes = await self.bot.workers.study.run(reviews.study, session, player)
            self._reviews[game_id, player.number] = mistakes
        await reply(interaction, reviews.review(scene, mistakes), private=True)

    async def _scene(
        self, interaction: Interaction, game_id: int, *, from_own_seat: bool = False
    ) -> Scene[View]:
        """What anyone may see of a game that has started, for this person to read in private.

        While other tables have the same deals that is nothing, except from a seat at this one.
        """
        session = await self.clicks.session(interaction, game_id)
        if not session.started:
            raise UnknownComponent
        user_id = interaction.user.id
        seat = session.seat_of(user_id) if from_own_seat else None
        scene = scene_for(session, seat, text_view=self.bot.people.settings(user_id).text_view)
        if scene.hidden:
            raise Sealed
        return scene


def _turn_of(scene: Scene[View]) -> _Turn:
    return scene.id, scene.seat, None if scene.seat is None else scene.decisions.get(scene.seat)


def _come_back(session: Session, user_id: int) -> Session:
    old_seat = next((seat for one, seat in session.left.items() if one.user_id == user_id), None)
    if session.seat_of(user_id) is None and not (session.ending or session.arranged):
        if old_seat is not None and old_seat not in session.people:
            raise Refusal(say("You have left this table. Tap **Join** to take your seat back."))
        if old_seat is None and len(session.people) < len(session.seats) and not session.closed:
            raise Refusal(say("You hold no cards here. Tap **Join** to take a bot's seat."))
    return actions.come_back(session, user_id)


def _changing(interaction: Interaction, change: Callable[[Options], Options]) -> Action:
    def action(now: Session) -> Session:
        options = {**now.options, **change(now.options)}
        return actions.change_options(now, interaction.user.id, options)

    return action
