"""The clicks that look back over a game: its scores, its past hands and a review."""

from cachetools import LRUCache

from bot.client import Parlour
from bot.refusals import Refusal, Sealed, UnknownComponent
from bot.sessions.scene import Scene, scene_for
from bot.words.text import say
from bot.workers.warming import warmed
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, defer, reply, update
from cogs.hearts import (
    past,
    reviews,
    scores,
)
from cogs.play.clicks import Clicks
from engines.hearts.review import Mistake
from engines.hearts.view import View

_REVIEWS_KEPT = 256


class LookingBack:
    def __init__(self, bot: Parlour, clicks: Clicks) -> None:
        self._bot = bot
        self._clicks = clicks
        self._reviews: LRUCache[tuple[int, int], list[Mistake]] = LRUCache(_REVIEWS_KEPT)
        """By game and participant."""

    @on_click("scores")
    async def _scores(self, interaction: Interaction, game_id: int) -> None:
        scene = await self.scene(interaction, game_id, from_own_seat=True)
        await reply(interaction, scores.sheet(scene, len(scene.view.history)), private=True)

    @on_click("sheet")
    async def _turn_sheet(self, interaction: Interaction, game_id: int, page: int) -> None:
        scene = await self.scene(interaction, game_id, from_own_seat=True)
        await update(interaction, scores.sheet(scene, page))

    @on_click("hands")
    async def _past_hands(self, interaction: Interaction, game_id: int) -> None:
        scene = await self.scene(interaction, game_id)
        await reply(interaction, past.hand_page(scene, len(scene.view.history)), private=True)

    @on_click("past")
    async def _turn_to_hand(self, interaction: Interaction, game_id: int, hand: int) -> None:
        await update(interaction, past.hand_page(await self.scene(interaction, game_id), hand))

    @on_click("trick")
    async def _turn_to_trick(self, interaction: Interaction, game_id: int, step: int) -> None:
        await update(interaction, past.step_page(await self.scene(interaction, game_id), step))

    @on_click("review")
    async def _review(self, interaction: Interaction, game_id: int) -> None:
        scene, user_id = await self.scene(interaction, game_id), interaction.user.id
        if not scene.ending:
            raise UnknownComponent
        player = next((one for _, one in scene.sitters if one and one.user_id == user_id), None)
        if player is None:
            raise Refusal(say("A review is of your own cards, and you played none in this game."))
        mistakes = self._reviews.get((game_id, player.number))
        if mistakes is None:
            self._bot.workers.study.check_room()
            self._bot.heavy_work.spend(user_id)
            await defer(interaction, private=True)
            await warmed("hearts")
            session = await self._bot.sessions.get(game_id)
            mistakes = await self._bot.workers.study.run(reviews.study, session, player)
            self._reviews[game_id, player.number] = mistakes
        await reply(interaction, reviews.review(scene, mistakes), private=True)

    async def scene(
        self, interaction: Interaction, game_id: int, *, from_own_seat: bool = False
    ) -> Scene[View]:
        """What anyone may see of a game that has started, for this person to read in private.

        While other tables have the same deals that is nothing, except from a seat at this one.
        """
        session = await self._clicks.session(interaction, game_id)
        if not session.started:
            raise UnknownComponent
        user_id = interaction.user.id
        seat = session.seat_of(user_id) if from_own_seat else None
        scene = scene_for(session, seat, text_view=self._bot.people.settings(user_id).text_view)
        if scene.hidden:
            raise Sealed
        return scene
