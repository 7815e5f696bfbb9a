"""People who solve puzzles, and the check that no attempt, rating or streak is lost or doubled."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from itertools import count

from engines.puzzle_trees import follow, good_moves
from tests.loopback.messages import components, words
from tests.loopback.process import until

_NEWCOMERS_RATING = 1000
_NEWCOMERS = count(1000)
_CHANCE_OF_A_GUESS = 0.2


def solvers(discord, rng, server_id):
    daily = "daily", [r"daily:open:\d+:othello", "daily:home", r"daily:open:\d+:hearts"]
    graded = "learn", ["learn:game:hearts", *["learn:puzzle:hearts"] * 2]
    return [Solver(discord, rng, server_id, *way) for way in (daily, graded) * 2]


class Solver:
    """Gives a command and follows a path of buttons, solving each puzzle on the way.

    A newcomer then takes over, since one person can begin only one streak in a day.
    """

    def __init__(self, discord, rng, server_id, command, path):
        self._discord, self._rng, self._server_id = discord, rng, server_id
        self._command, self._path, self._ahead = command, path, []
        self._user_id = self._screen = self._puzzle_id = None
        self.shown = defaultdict(set)
        """By person and puzzle, what their screen has said of the attempt."""
        self.taps = 0

    async def keep_solving(self, bot):
        """After a kill they tap on as if the last tap had been lost, so some come twice."""
        while True:
            with suppress(TimeoutError):
                if taps := self._buttons("puzzle:tap:"):
                    await self._tap(self._choose(bot, taps))
                elif not self._ahead:
                    await self._begin()
                elif onward := self._buttons(self._ahead.pop(0)):
                    self._puzzle_id = None
                    await self._tap(onward[0])

    async def _begin(self):
        self._user_id, self._screen, self._puzzle_id, answers = next(_NEWCOMERS), None, None, []
        await self._discord.slash(self._server_id, self._user_id, self._command, answers.append)
        self._screen = await until(lambda: answers and components(answers[0]) and answers[0], 5)
        self._discord.messages.watchers[self._screen["id"]].append(self._note)
        self._ahead = list(self._path)

    def _buttons(self, pattern):
        usable = (one for one in components(self._screen) if not one.get("disabled"))
        return [one["custom_id"] for one in usable if re.match(pattern, one.get("custom_id", ""))]

    def _choose(self, bot, taps):
        self._puzzle_id = int(taps[0].split(":")[2])
        self.taps += 1
        ((content, moves),) = bot.rows(
            "SELECT content, coalesce(moves, '') FROM puzzles LEFT JOIN puzzle_attempts a"
            f" ON puzzle_id = id AND a.user_id = {self._user_id} WHERE id = {self._puzzle_id}"
        )
        tree = json.loads(content).get("tree")
        if not tree or self._rng.random() < _CHANCE_OF_A_GUESS:
            return self._rng.choice(taps)
        good = good_moves(follow(tree, moves.split())[1])
        return next((one for one in taps if re.split("[:.]", one)[-1] in good), taps[0])

    async def _tap(self, custom_id):
        before = components(self._screen)
        await self._discord.click(self._user_id, self._screen, custom_id)
        await until(lambda: components(self._screen) != before, 5)
        await until(lambda: "Making a puzzle" not in words(self._screen))

    def _note(self, message):
        if message is not self._screen or not self._puzzle_id:
            return
        facts = self.shown[self._user_id, self._puzzle_id]
        for part in components(message):
            if tap := re.fullmatch(r"puzzle:tap:\d+:(?:(\d+)\.)?(\w+)", part.get("custom_id", "")):
                facts.add(("moves", int(tap[1] or 0)))
                if part.get("disabled"):
                    facts.add(("miss", ":".join(filter(None, tap.groups()))))
        if re.search("Solved (first time|with)", words(message)):
            facts.add(("status", "solved"))
        if "one mistake too many" in words(message):
            facts.add(("status", "failed"))
        if change := re.search(r"puzzle rating is \S+ \((\S+)\)", words(message)):
            facts.add(("gain", int(change[1].replace("−", "-").lstrip("±"))))


def audit_puzzles(db, solvers):
    """Ratings and streaks are worked out afresh from the attempts. Returns totals."""
    attempts = db.execute(
        "SELECT a.user_id, id, source, kind, day, status, moves, misses, gain"
        " FROM puzzle_attempts a JOIN puzzles ON id = puzzle_id WHERE source IN ('daily', 'stock')"
    ).fetchall()
    stored, results, solves = {}, defaultdict(list), defaultdict(list)
    for user_id, puzzle_id, source, kind, day, status, moves, misses, gain in attempts:
        stored[user_id, puzzle_id] = {
            ("status", status),
            ("gain", round(gain or 0)),
            *(("moves", number) for number in range(len(moves.split()) + 1)),
            *(("miss", one) for one in misses.split()),
        }
        if source == "daily" and status == "solved":
            solves[user_id].append(day)
        if source == "stock" and (misses or status != "open"):
            assert gain is not None, f"{user_id}'s result at puzzle {puzzle_id} was not rated"
            results[user_id, kind].append((gain, not misses))
    shown = {attempt: facts for one in solvers for attempt, facts in one.shown.items()}
    for attempt, facts in shown.items():
        lost = facts - stored.get(attempt, {("moves", 0)})
        assert not lost, f"attempt {attempt} was shown with {lost}, which is not stored"

    ratings = db.execute(
        "SELECT user_id, kind, round(rating, 6), results, solved FROM puzzle_ratings"
        " WHERE results > 0"
    ).fetchall()
    assert {(user_id, kind): tuple(rest) for user_id, kind, *rest in ratings} == {
        whose: (
            round(_NEWCOMERS_RATING + sum(gain for gain, _ in own), 6),
            len(own),
            sum(first_time for _, first_time in own),
        )
        for whose, own in results.items()
    }, "a puzzle rating is not the sum of its results"
    (graded,) = db.execute("SELECT coalesce(sum(results), 0) FROM puzzles").fetchone()
    assert graded == sum(map(len, results.values())), "a puzzle's grade has missed a result"

    streaks = db.execute("SELECT user_id, days, solved FROM daily_streaks").fetchall()
    assert {user_id: tuple(rest) for user_id, *rest in streaks} == {
        user_id: (len(set(days)), len(days)) for user_id, days in solves.items()
    }, "a streak is not that of its solves"
    return {
        "puzzle attempts shown": len(shown),
        "rated attempts": graded,
        "daily solves": sum(map(len, solves.values())),
        "streaks": len(streaks),
    }
