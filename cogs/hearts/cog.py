"""`/hearts`."""

from collections.abc import Callable, Sequence

from cachetools import LRUCache
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.screen import Block, Button, Choice, Menu, Row, Screen
from bot.sessions import actions
from bot.sessions.scene import Scene, scene_for
from bot.sessions.session import Session
from bot.words.text import Text, Words, say
from bot.workers.warming import warmed
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import answered, makes_a_move, on_click
from cogs.common.replies import Interaction, defer, reply, server_of
from cogs.common.responder import Responder
from cogs.hearts import (
    board,
    brain,
    credits,
    hints,
    house_rules,
    lobby,
    moves,
    panel,
    past,
    reviews,
)
from cogs.hearts.game import DuplicateHearts, HeartsGame, self_check
from cogs.hearts.looking_back import LookingBack
from cogs.hearts.puzzle import HeartsPuzzle
from cogs.play import opening
from cogs.play.declaration import Debrief
from cogs.play.game_cog import GameCog
from cogs.play.notices import steady_id
from engines.game import Options
from engines.hearts.advice import Advice, advise
from engines.hearts.options import Rules, Variant
from engines.hearts.players import LevelName
from engines.hearts.reading import read_move
from engines.hearts.view import View
from storage.tables.games import Participant
from storage.tables.hearts import habits_of

_HINTS_KEPT = 256

_Turn = tuple[int, int | None, int | None]
"""A game, a seat and its decision number. Seats that pass together have the same number."""


class HeartsCog(GameCog):
    game_class = HeartsGame
    game: HeartsGame
    engine = "hearts"
    self_check = staticmethod(self_check)
    puzzle_kind = HeartsPuzzle
    tournament = DuplicateHearts()
    brain_id = "hearts:brain"
    emoji = "♥️"
    given_away = say("Needless points per hand")
    feats = {"moons": say("Moons shot")}  # noqa: RUF012
    how_to_play = say(
        "**The lowest score wins.** Each heart that you take is 1 point, and Q♠ is 13.\n"
        "- First pass three cards. Then the lowest club leads.\n"
        "- Follow suit if you can. The highest card of the suit led takes the trick, and leads "
        "next.\n"
        "- No points fall on the first trick, and a heart cannot be led until one, or Q♠, has "
        "fallen.\n"
        "- Take all 26 to *shoot the moon*: everyone else gets 26 instead.\n"
        "- The game ends when someone reaches 100.\n\n"
        "Bots fill the empty seats. **Options** has other rules."
    )
    hearts = app_commands.Group(name="hearts", description="Hearts, with bots in the empty seats")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._hints: LRUCache[_Turn, Advice] = LRUCache(_HINTS_KEPT)
        self._looking_back = LookingBack(bot, self.clicks)
        self.helpers = [*self.helpers, lobby.Seats(self.clicks), self._looking_back]

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.housekeeping.add(self.game.learner.catch_up)

    def lobby(self, scene: Scene[View]) -> Screen:
        return lobby.lobby(scene)

    def board(self, scene: Scene[View]) -> Screen:
        return board.table(scene)

    def private(self, scene: Scene[View]) -> Screen:
        remark = None
        if scene.level == "learner" and scene.seat is not None:
            habits = self.game.habits.get(scene.player(scene.seat).user_id)
            remark = brain.remark(scene, habits) if habits else None
        return panel.panel(scene, self._hints.get(_turn_of(scene)), remark)

    async def private_stats(self, user_id: int) -> Sequence[Words]:
        return brain.own_habits((await self.bot.store.read(habits_of, [user_id]))[user_id])

    async def debrief(self, session: Session, player: Participant) -> Debrief | None:
        return await reviews.debrief(self.bot.workers, session, player)

    async def hint(self, scene: Scene[View]) -> None:
        await warmed("hearts")
        advice = await self.bot.workers.think.run(advise, scene.view, self.bot.rng)
        self._hints[_turn_of(scene)] = advice

    def read_move(self, scene: Scene[View], typed: str) -> str:
        return read_move(typed)

    def suggest_moves(self, scene: Scene[View], typed: str) -> Sequence[Choice]:
        return moves.suggest_moves(scene.view, typed)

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
        return house_rules.changed(defaults, menu, picked)

    def usual_options(self, interaction: Interaction) -> Options:
        house = self.bot.servers.settings(server_of(interaction)).house_rules
        return Rules.from_options(house.get(self.game.name, {})).to_options()

    @hearts.command(description="Open a table for one to five people")
    @app_commands.describe(
        rules="Which Hearts; house rules are set at the table",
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
        rules: Variant | None = None,
        level: LevelName | None = None,
        target: app_commands.Range[int, 10, 500] | None = None,
        hands: app_commands.Range[int, 1, 40] | None = None,
        aggression: app_commands.Range[int, 0, 100] | None = None,
        rated: bool = True,
        players: app_commands.Range[int, 3, 5] | None = None,
        clock: str | None = None,
    ) -> None:
        if target and hands:
            raise Refusal(say("A game has one length. Give `target` or `hands`, but not both."))
        if aggression is not None and level not in (None, "expert", "learner"):
            raise Refusal(
                say("`aggression` is for `expert` or `learner`. Pick one, or leave it out.")
            )
        asked = {"variant": rules, "players": players, "hands": hands, "aggression": aggression}
        if target:
            asked |= {"hands": 0, "target": target, "radius": target}
        given = {name: value for name, value in asked.items() if value is not None}
        options = {**self.usual_options(interaction), **given}
        level = level or (None if aggression is None else "expert")
        await self.open_game(interaction, level, rated=rated, clock=clock, options=options)

    @hearts.command(description="Show your cards, to you alone")
    @answered
    @makes_a_move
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

    @hearts.command(
        name="brain", description="What the learner has found out about how people play"
    )
    @answered
    async def show_brain(self, interaction: Interaction) -> None:
        require_allowed_channel(interaction)
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction)
        await self._show_brain(interaction)

    @on_click("brain")
    async def _show_brain(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        _, memory = await self.game.learner.memory()
        await reply(interaction, brain.brain(memory))

    @on_click("hand")
    @makes_a_move
    async def _my_hand(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self.clicks.act(
            interaction, game_id, lambda now: _come_back(now, user_id), open_private=True
        )

    @on_click("card")
    @makes_a_move
    async def _card(self, interaction: Interaction, game_id: int, turn: int, card: str) -> None:
        user_id = interaction.user.id
        await self.clicks.act(
            interaction, game_id, lambda now: moves.tap_card(now, user_id, turn, card)
        )

    @on_click("pass")
    @makes_a_move
    async def _pass(self, interaction: Interaction, game_id: int, decision: int) -> None:
        user_id = interaction.user.id
        await self.clicks.act(
            interaction, game_id, lambda now: moves.pass_picked(now, user_id, decision)
        )

    @on_click("figures")
    async def _figures(self, interaction: Interaction, game_id: int, decision: int) -> None:
        scene = await self._looking_back.scene(interaction, game_id, from_own_seat=True)
        advice = self._hints.get(_turn_of(scene))
        if advice is None:
            return await self._my_hand(interaction, game_id)
        return await reply(interaction, hints.figures(scene, advice), private=True)


def _turn_of(scene: Scene[View]) -> _Turn:
    return scene.id, scene.seat, None if scene.seat is None else scene.decisions.get(scene.seat)


def _come_back(session: Session, user_id: int) -> Session:
    old_seat = next((seat for one, seat in session.left.items() if one.user_id == user_id), None)
    if session.seat_of(user_id) is None and not (session.ending or session.is_tournament_game):
        if old_seat is not None and old_seat not in session.people:
            raise Refusal(say("You have left this table. Tap **Join** to take your seat back."))
        if old_seat is None and len(session.people) < len(session.seats) and not session.closed:
            raise Refusal(say("You hold no cards here. Tap **Join** to take a bot's seat."))
    return actions.come_back(session, user_id)
