"""The clicks that look back over a game: its scores, its past hands and a review."""

from cachetools import LRUCache

from bot.client import Parlour
from bot.refusals import Refusal, Sealed, UnknownComponent
from bot.sessions.scene import Scene, scene_for
from bot.words.text import say
from bot.workers.warming import warmed
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, defer, reply, update
from cogs.hearts import past, reviews, scores
from cogs.play.clicks import Clicks
from cogs.puzzles.showing import retry_mistakes
from engines.hearts.view import View

_REVIEWS_KEPT = 256


class LookingBack:
    def __init__(self, bot: Parlour, clicks: Clicks) -> None:
        self._bot = bot
        self._clicks = clicks
        self._reviews: LRUCache[tuple[int, int], reviews.HeartsReview] = LRUCache(_REVIEWS_KEPT)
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
        scene = await self.scene(interaction, game_id)
        findings = await self._findings(interaction, scene)
        await reply(interaction, reviews.review(scene, findings), private=True)

    @on_click("retry")
    async def _retry(self, interaction: Interaction, game_id: int) -> None:
        findings = await self._findings(interaction, await self.scene(interaction, game_id))
        await retry_mistakes(interaction, "hearts", findings.puzzles)

    async def _findings(self, interaction: Interaction, scene: Scene[View]) -> reviews.HeartsReview:
        game_id, user_id = scene.id, interaction.user.id
        if not scene.ending:
            raise UnknownComponent
        player = next((one for _, one in scene.sitters if one and one.user_id == user_id), None)
        if player is None:
            raise Refusal(say("A review is of your own cards, and you played none in this game."))
        findings = self._reviews.get((game_id, player.number))
        if findings is None:
            self._bot.workers.study.check_room()
            self._bot.heavy_work.spend(user_id)
            await defer(interaction, private=True)
            await warmed("hearts")
            session = await self._bot.sessions.get(game_id)
            findings = await self._bot.workers.study.run(reviews.study, session, player)
            self._reviews[game_id, player.number] = findings
        return findings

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
