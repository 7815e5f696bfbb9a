"""The noughts-and-crosses learner, with two processes on one database."""

from cogs.noughts import learners
from engines.noughts.rules import Noughts
from storage.store import Store
from storage.tables import noughts
from storage.tables.noughts import SHARED


class AtOnce:
    runs = 0

    async def run(self, function, *arguments):
        self.runs += 1
        return function(*arguments)


async def test_lessons_reach_another_process_without_a_reload_for_each(tmp_path, postgres_url):
    teacher, other = [await Store.open(tmp_path, postgres_url) for _ in range(2)]
    lane = AtOnce()
    theirs = learners.Learners(other, lane)
    try:
        blank = await theirs.get(SHARED)
        lesson = blank.memory.lesson(Noughts.replay((4, 0, 3, 1, 5)), None)
        for _ in range(20):
            await teacher.write(noughts.learn_game, blank.id, lesson, lost=False, knew=0)
            await theirs.get(SHARED)
        for _ in range(2):
            await theirs.unload_stale()
            assert (await theirs.get(SHARED)).memory.positions_known == 6
        assert lane.runs == 2
        stored = await other.write(noughts.learner, SHARED)
        assert stored.rows == {row: 20 * amount for row, amount in lesson.items()}
    finally:
        await teacher.close()
        await other.close()
