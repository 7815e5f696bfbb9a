"""Finding a puzzle for a person and showing it. A game's commands and reviews start here too."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.client import Parlour
from bot.refusals import Refusal
from bot.words.text import Words, say
from cogs.common.fair_play import may_judge
from cogs.common.replies import Interaction, accept, defer, server_of, show_menu
from cogs.daily import days
from cogs.play.declaration import Pastime
from cogs.puzzles import screens
from cogs.puzzles.frames import frame_of
from cogs.puzzles.puzzle import Puzzle
from cogs.puzzles.screens import Solving
from storage.tables import attempts, daily, learning, puzzles
from storage.tables.attempts import AttemptChange
from storage.tables.daily import Player
from storage.tables.puzzles import Attempt, NewPuzzle, Status, StoredPuzzle

SOLVING = "solving"
"""The key in `interaction.extras` for the id of the puzzle that is being shown."""


def puzzle_kinds(bot: Parlour) -> dict[str, type[Puzzle]]:
    declared = (cog.puzzle_kind for cog in bot.cogs.values() if isinstance(cog, Pastime))
    return {kind.kind: kind for kind in declared if kind}


def player_of(interaction: Interaction) -> Player:
    return Player(interaction.user.id, server_of(interaction), interaction.user.display_name)


async def find(interaction: Interaction, puzzle_id: int) -> Solving:
    """Someone else's puzzle is refused as if it were gone, to hide that it exists."""
    bot, user_id = interaction.client, interaction.user.id
    stored = await bot.store.read(puzzles.find, puzzle_id)
    if (
        stored is None
        or stored.user_id not in (None, user_id)
        or stored.server_id not in (None, server_of(interaction))
    ):
        raise Refusal(say("I no longer have that puzzle. `/daily` and `/learn` have others."))
    attempt = await bot.store.read(puzzles.attempt_of, user_id, puzzle_id)
    return Solving(stored, puzzle_kinds(bot)[stored.kind].load(stored.content), attempt)


async def zone_of(interaction: Interaction) -> str:
    return await interaction.client.store.read(daily.zone_of, player_of(interaction))


async def passes_fair_play(interaction: Interaction, solving: Solving) -> bool:
    """A puzzle gives verdicts, so it could help with a live game. A daily one is nobody's game."""
    if solving.stored.day or not (judged := solving.puzzle.judged):
        return True
    interaction.extras[SOLVING] = solving.stored.id
    label, again = say("Show it anyway"), solving.id("open")
    return await may_judge(interaction, solving.stored.kind, judged, label, again)


async def playable(interaction: Interaction, puzzle_id: int) -> Solving:
    """Like `find`, but it refuses a daily puzzle that is unfinished and out of its day."""
    solving = await find(interaction, puzzle_id)
    if (day := solving.stored.day) and solving.attempt.status is Status.OPEN:
        today = days.open_days(interaction.client.clock(), [await zone_of(interaction)])
        if day not in today:
            raise Refusal(say("That is not today's puzzle. `/daily` has today's."))
    return solving


async def change(interaction: Interaction, stored: StoredPuzzle, how: AttemptChange) -> Attempt:
    bot, player = interaction.client, player_of(interaction)
    return await bot.store.write(attempts.change_attempt, player, stored, how, bot.clock())


async def mark_helped(interaction: Interaction, stored: StoredPuzzle) -> None:
    await change(interaction, stored, lambda attempt: replace(attempt, helped=True))


async def show(
    interaction: Interaction, solving: Solving, remark: Words | None = None, step: int | None = None
) -> None:
    """Show a step of the solution if one is asked for or the attempt failed, or else the puzzle."""
    bot, stored = interaction.client, solving.stored
    kind = puzzle_kinds(bot)[stored.kind]
    frame = await bot.store.read(frame_of, interaction.user.id, stored, kind, bot.clock())
    if step is None and solving.attempt.status is not Status.FAILED:
        shown = screens.playing(solving, frame, remark)
    else:
        step_id = partial(solving.id, "step")
        steps = await solving.puzzle.solution(bot.workers)
        shown = screens.solution(solving, frame, steps, step or 0, step_id)
    await show_menu(interaction, shown)


async def open_puzzle(interaction: Interaction, puzzle_id: int, step: int | None = None) -> None:
    await accept(interaction)
    solving = await playable(interaction, puzzle_id)
    if await passes_fair_play(interaction, solving):
        # A lesson or mistake may have been started again since its solution was shown.
        is_open = solving.attempt.status is Status.OPEN
        await show(interaction, solving, step=None if is_open else step)
        interaction.client.dispatch("puzzle_opened", interaction, puzzle_id)


async def open_mistake(interaction: Interaction, kind: str) -> None:
    bot = interaction.client
    await accept(interaction)
    due = await bot.store.write(learning.next_mistake, interaction.user.id, kind, bot.clock())
    if due is None:
        raise Refusal(say("None of your mistakes is due now."))
    await open_puzzle(interaction, due)


async def retry_mistakes(
    interaction: Interaction, kind: str, mistakes: Sequence[NewPuzzle]
) -> None:
    """Have a person play these mistakes now, in order, in a new message. They come back later."""
    bot = interaction.client
    await defer(interaction, private=True)
    whose = interaction.user.id, kind
    await bot.store.write(learning.keep_mistakes, *whose, mistakes, bot.clock(), again=True)
    await open_mistake(interaction, kind)
