"""What moderators do with their server's rookie: reset it, and train it."""

from random import Random

from bot.refusals import UnknownComponent
from bot.screens.questions import question
from bot.screens.screen import Accent, Screen, component_id, progress_bar, screen
from bot.words.text import Words, heading, joined, lines, number, plural, say, small
from bot.workers.lanes import Lane
from bot.workers.limits import OneAtATime, PersonLimit
from bot.workers.warming import warmed
from cogs.common.checks import require_moderator, require_server
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, acknowledge, defer, reply, update
from cogs.noughts.learners import Learners
from engines.noughts.learners import RULES
from engines.noughts.training import train_batch
from storage.store import Store
from storage.tables import noughts

RULE_SUMMARIES = {
    "quick": say("Works out what it can from both sides' moves. Soon unbeatable."),
    "boost": say("Boosts its moves after a win, and all the others after a loss. Hardly learns."),
    "menace": say(
        "Michie's matchboxes: three beads for a win, one for a draw, one lost for a loss."
    ),
    "tally": say("+1 for each of the winner's moves, −1 for the loser's. Plays the best total."),
}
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
        await reply(interaction, await self._reset(require_server(interaction), rule))

    @on_click("wipe")
    async def _confirm(self, interaction: Interaction, rule: str, agreed: str) -> None:
        require_moderator(interaction)
        if rule not in RULES:
            raise UnknownComponent
        await acknowledge(interaction)
        await update(interaction, await self._reset(require_server(interaction), rule, agreed))

    async def _reset(self, server_id: int, rule: str | None, agreed: str = "") -> Screen:
        """Wipe the rookie if it knows nothing, or is as it was when that was `agreed`. Else ask."""
        old = await self._learners.get(server_id)
        rule, version = rule or old.rule, f"{old.id}.{old.games_seen}"
        if old.memory.positions_known and agreed != version:
            changed = say("The Rookie has changed since you were asked, so nothing was wiped.")
            asked = plural(
                "The Rookie knows {count} position by the `{old}` rule. Wipe its memory, and start "
                "again with `{new}`?",
                "The Rookie knows {count} positions by the `{old}` rule. Wipe its memory, and "
                "start again with `{new}`?",
                old.memory.positions_known,
                old=old.rule,
                new=rule,
            )
            confirm_id = component_id("noughts", "wipe", rule, version)
            return question(lines(agreed and changed, asked), say("Reset the Rookie"), confirm_id)
        await self._store.write(noughts.reset, server_id, rule)
        self._learners.unload(server_id)
        title = heading(say("A new Rookie, with the `{rule}` rule", rule=rule))
        blank = say("It knows nothing yet. Play it with `/noughts play level:rookie`.")
        return screen(lines(title, RULE_SUMMARIES[rule], blank))

    async def train(self, interaction: Interaction, games: int) -> None:
        server_id = require_server(interaction)
        with self._in_training.serve(server_id):
            self._study.check_room()
            self._heavy_work.spend(interaction.user.id)
            await defer(interaction)
            await reply(interaction, screen(await self._train(interaction, server_id, games)))

    async def _train(self, interaction: Interaction, server_id: int, games: int) -> Words:
        learner = await self._learners.get(server_id)
        step = max(100_000, -(-games // _TRAINING_STEPS))
        for done in range(0, games, step):
            said = plural(
                "Training the Rookie… {done} of {count} game",
                "Training the Rookie… {done} of {count} games",
                games,
                done=number(done),
            )
            progress = lines(said, progress_bar(done / games))
            await reply(interaction, screen(progress, accent=Accent.WAIT))
            await warmed("noughts")
            batch = min(step, games - done)
            rows = await self._study.run(train_batch, learner.memory, batch, self._rng)
            if not await self._store.write(noughts.learn_training, learner.id, rows, batch):
                return say("Training stopped, because the Rookie was reset.")
            learner.absorb(rows, batch)
        watched = plural(
            "The Rookie has watched {count} random game.",
            "The Rookie has watched {count} random games.",
            games,
        )
        count = learner.memory.positions_known
        known = plural("It knows {count} position.", "It knows {count} positions.", count)
        more = small(say("`/noughts brain of:rookie` shows more."))
        return lines(joined(" ", [watched, known]), more)
