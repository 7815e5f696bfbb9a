"""How many graded puzzles people solve: `python -m benchmarks.puzzle_ratings`.

Simulated people of very different skill take turns at puzzles, through the real tables, stock and
ratings. A puzzle's true difficulty is the game's estimate plus an error, and a person solves it
with the chance that Elo's formula gives. One baseline never moves a rating, so that everyone gets
a newcomer's puzzles, and the other never moves a grade.
"""

import argparse
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from statistics import mean
from unittest.mock import patch

from benchmarks.sampling import standard_error
from engines import puzzle_grades
from storage import schema
from storage.sqlite import SqliteDb
from storage.tables import learning, puzzles
from storage.tables.attempts import change_attempt
from storage.tables.daily import Player
from storage.tables.puzzles import NewPuzzle, Status

GRADES = range(400, 2001)
SKILL, SKILL_SPREAD, ESTIMATE_ERROR = 1200, 300, 200


def simulate(people, each, bias, seed):
    """Each person's results, weakest person first, and the share of puzzles that were in stock."""
    rng, db, waits = Random(seed), SqliteDb(connection := schema.connect(":memory:")), 0
    schema.migrate(connection, 0)
    skills = sorted(rng.gauss(SKILL, SKILL_SPREAD) for _ in range(people))
    results = [[] for _ in skills]

    def make(grade):
        estimate = rng.gauss(grade, 40)
        truth = rng.gauss(estimate + bias, ESTIMATE_ERROR)
        learning.add_to_stock(db, "game", NewPuzzle({"truth": truth}, grade=estimate), now)

    # People arrive one after another, and each plays while some dozens of others do.
    turns = sorted(
        (arrival + rng.uniform(0, 40), person)
        for arrival, person in enumerate(rng.sample(range(people), people))
        for _ in range(each)
    )
    for now, person in turns:
        hand_out = partial(learning.hand_out, db, person, "game", GRADES, now=now)
        if not (puzzle_id := hand_out(puzzle_grades.FAR)):
            waits += 1
            make(puzzle_grades.grade_for(learning.rating_of(db, person, "game").rating, GRADES))
            puzzle_id = hand_out(inf)
        puzzle = puzzles.find(db, puzzle_id)
        while order := learning.take_order(db, lambda _: GRADES):
            make(order[1])
        solved = rng.random() < 1 / (1 + 10 ** ((puzzle.content["truth"] - skills[person]) / 400))
        end = partial(replace, status=Status.SOLVED if solved else Status.FAILED)
        change_attempt(db, Player(person, 0, ""), puzzle, end, now)
        results[person].append(solved)
    return results, 1 - waits / len(turns)


def share(results, part):
    shares = [100 * mean(one[part]) for one in results]
    return f"{mean(shares):.1f} ± {standard_error(shares):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=300)
    parser.add_argument("--each", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    asked, real = parser.parse_args(), puzzle_grades.changes
    arms = {
        "Parlour": (0, real),
        "Parlour, with every estimate 300 too low": (300, real),
        "Ratings never move": (0, lambda *args, **how: (0, real(*args, **how)[1])),
        "Grades never move": (0, lambda *args, **how: (real(*args, **how)[0], 0)),
    }
    print(
        f"{asked.people} people, {asked.each} puzzles each. % solved first time, ± standard error"
    )
    print("| | First 10 | The rest | The rest, weakest fifth | Strongest fifth | In stock |")
    for name, (bias, changes) in arms.items():
        with patch.object(puzzle_grades, "changes", changes):
            results, ready = simulate(asked.people, asked.each, bias, asked.seed)
        fifth, rest = len(results) // 5, slice(10, None)
        groups = (results, results[:fifth], results[-fifth:])
        figures = [share(results, slice(10)), *(share(group, rest) for group in groups)]
        print(f"| {name} | {' | '.join(figures)} | {100 * ready:.2f} |")


if __name__ == "__main__":
    main()
