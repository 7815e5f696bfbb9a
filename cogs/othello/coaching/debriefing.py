"""Reviews one person's moves in idle time, for `/stats` and for the mistakes that come back."""

from functools import partial

from bot.client import Parlour
from cogs.othello.lessons import THEME_OF
from cogs.othello.puzzle import from_mistake
from cogs.play.declaration import Debrief
from engines.othello.grading import CLEAR_LEAD
from engines.othello.reasons import Contrast
from engines.othello.records import Record
from engines.othello.review import WORST_SHOWN, chosen, judge, mistakes
from storage.tables import othello_analysis


async def debrief(bot: Parlour, record: Record, seat: int) -> Debrief | None:
    """A game that was taken up part-way has none, as its loss is not a whole game's."""
    own = [number for number in chosen(record) if record.positions[number - 1].turn == seat]
    if record.continued or not own:
        return None
    run = bot.workers.idle.run_when_idle
    kept = await bot.store.read(othello_analysis.find_review, record)
    moves = [move for move in kept if move.seat == seat] or [
        await run(partial(judge, record, number)) for number in own
    ]
    found = []
    for move in (one for one in mistakes(moves) if one.loss >= CLEAR_LEAD):
        before = record.positions[move.number - 1]
        if cause := (await run(partial(Contrast, before, move.played, move.best, move.loss))).cause:
            found.append(from_mistake(record, move, THEME_OF[cause.motif]))
    themes = [one.theme for one in found]
    return Debrief(sum(move.loss for move in moves), themes, found[:WORST_SHOWN])
