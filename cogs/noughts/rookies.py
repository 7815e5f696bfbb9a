"""What moderators do with their server's rookie: reset it, and train it."""

from random import Random

from bot.refusals import UnknownComponent
from bot.screens.questions import question
from bot.screens.screen import Accent, Screen, component_id, progress_bar, screen
from bot.words.text import Text, Words, heading, joined, lines, number, plural, say, small
from bot.workers.lanes import Lane
from bot.workers.limits import OneAtATime, PersonLimit
from bot.workers.warming import warmed
from cogs.common.checks import require_moderator, require_server
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, acknowledge, defer, reply, update
from cogs.noughts.brain_words import RULE_SUMMARIES
from cogs.noughts.learners import Learners, LoadedLearner
from engines.noughts.learners.catalogue import RULES
from engines.noughts.training import train_batch
from storage.store import Store
from storage.tables import noughts

_TRAINING_STEPS = 5


class Rookies:
    def __init__(
        self, learners: Learners, store: Store, study: Lane, heavy_work: PersonLimit, rng: Random
    ) -> None:
        self._learners = learners
        self._store = store
        self._study = study
        self._heavy_work = heavy_work
        self._rng = rng
        self._in_training = OneAtATime(
            say("The Rookie is in training already. Try again when that has finished.")
        )

    async def ask_to_reset(self, interaction: Interaction, rule: str | None) -> None:
        await defer(interaction, private=True)
        old = await self._learners.get(require_server(interaction))
        await reply(interaction, await self._offer_reset(interaction, old, rule or old.rule))

    @on_click("wipe")
    async def _reset(self, interaction: Interaction, rule: str, rookie_id: int, games: int) -> None:
        """Wipe the rookie, if it is still as it was when the moderator was asked."""
        require_moderator(interaction)
        if rule not in RULES:
            raise UnknownComponent
        await acknowledge(interaction)
        old = await self._learners.get(require_server(interaction))
        if (old.id, await self._games_seen(old)) == (rookie_id, games):
            await update(interaction, await self._new_rookie(interaction, rule))
        else:
            changed = say("The Rookie has changed since you were asked, so nothing was wiped.")
            await update(interaction, await self._offer_reset(interaction, old, rule, changed))

    async def _games_seen(self, rookie: LoadedLearner) -> int:
        assert rookie.server_id is not None
        progress = await self._store.read(noughts.progress, rookie.id, rookie.server_id)
        return progress.games + progress.training_games

    async def _offer_reset(
        self, interaction: Interaction, old: LoadedLearner, rule: str, why: Text | None = None
    ) -> Screen:
        if not old.memory.positions_known:
            return await self._new_rookie(interaction, rule)
        asked = plural(
            "The Rookie knows {count} position by the `{old}` rule. Wipe its memory, and start "
            "again with `{new}`?",
            "The Rookie knows {count} positions by the `{old}` rule. Wipe its memory, and start "
            "again with `{new}`?",
            old.memory.positions_known,
            old=old.rule,
            new=rule,
        )
        confirm_id = component_id("noughts", "wipe", rule, old.id, await self._games_seen(old))
        return question(lines(why, asked), say("Reset the Rookie"), confirm_id)

    async def _new_rookie(self, interaction: Interaction, rule: str) -> Screen:
        server_id = require_server(interaction)
        await self._store.write(noughts.reset, server_id, rule)
        self._learners.unload(server_id)
        return screen(
            lines(
                heading(say("A new Rookie, with the `{rule}` rule", rule=rule)),
                RULE_SUMMARIES[rule],
                say("It knows nothing yet. Play it with `/noughts play level:rookie`."),
            )
        )

    async def train(self, interaction: Interaction, games: int) -> None:
        server_id = require_server(interaction)
        with self._in_training.serve(server_id):
            self._study.check_room()
            self._heavy_work.spend(interaction.user.id)
            await defer(interaction)
            await self._train(interaction, server_id, games)

    async def _train(self, interaction: Interaction, server_id: int, games: int) -> None:
        learner = await self._learners.get(server_id)
        step = max(100_000, -(-games // _TRAINING_STEPS))
        for done in range(0, games, step):
            await reply(interaction, screen(_progress(done, games), accent=Accent.WAIT))
            await warmed("noughts")
            batch = min(step, games - done)
            rows = await self._study.run(train_batch, learner.memory, batch, self._rng)
            if not await self._store.write(noughts.learn_training, learner.id, rows, batch):
                await reply(
                    interaction, screen(say("Training stopped, because the Rookie was reset."))
                )
                return
            self._learners.absorb(learner, rows)
        watched = plural(
            "The Rookie has watched {count} random game.",
            "The Rookie has watched {count} random games.",
            games,
        )
        known = plural(
            "It knows {count} position.",
            "It knows {count} positions.",
            learner.memory.positions_known,
        )
        more = small(say("`/noughts brain of:rookie` shows more."))
        await reply(interaction, screen(lines(joined(" ", [watched, known]), more)))


def _progress(done: int, games: int) -> Words:
    said = plural(
        "Training the Rookie… {done} of {count} game",
        "Training the Rookie… {done} of {count} games",
        games,
        done=number(done),
    )
    return lines(said, progress_bar(done / games))
