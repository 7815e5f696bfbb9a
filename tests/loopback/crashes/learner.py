"""The check that the Hearts learner has learned each hand exactly once."""

from collections import defaultdict

from cogs.hearts.learning import lesson_from
from engines.hearts.learner.habits import HabitCounts, Habits
from engines.hearts.learner.memory import HeartsMemory

UNLEARNED = "SELECT count(*) FROM games WHERE kind = 'hearts' AND ended_at > 0 AND learned = 0"


class LearnerAudit:
    def __init__(self):
        self._counted = set()
        self._hands = 0
        self._tallies = defaultdict(HabitCounts)
        """By person, the habits that they showed in the games that are marked as learned."""

    def check(self, db, replay):
        """`replay` gives a game's session. Returns totals."""
        learned = {one for (one,) in db.execute("SELECT id FROM games WHERE learned = 1")}
        assert learned >= self._counted, "a game has become unlearned"
        for session in map(replay, learned - self._counted):
            for hand in session.position.view(None).history:
                lesson, users = lesson_from(session, hand)
                self._hands += 1
                for seat, user_id in users.items():
                    self._tallies[user_id] += lesson.tally(seat)
        self._counted = learned

        row = db.execute("SELECT revision, memory FROM hearts_memory").fetchone()
        writes, memory = (row[0], HeartsMemory.from_bytes(row[1])) if row else (0, HeartsMemory())
        assert memory.hands == len(memory.records) == self._hands, "not each hand was learned once"
        assert memory.tally == sum(self._tallies.values(), HabitCounts())
        habits = db.execute("SELECT user_id, habits FROM hearts_habits")
        stored = {user_id: Habits.from_json(text).tally for user_id, text in habits}
        assert stored == self._tallies, "someone's habits are not those of their hands"
        return {"Hearts hands learned": memory.hands, "Hearts learner's writes": writes}
