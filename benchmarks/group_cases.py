"""Verdicts and times on a file of group tables, beside CP-SAT.

    python -m benchmarks.group_cases group-cases.jsonl [--sat-seconds 3]

Each line has `id`, `text` and `status`, and may have `completions`, `solution`, `givens` and
`as_words`. Times are processor seconds, so other work on the machine does not count.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from pathlib import Path
from statistics import mean, median
from time import process_time
from typing import Any

from benchmarks.sampling import standard_error
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.solver import TableStatus, TableVerdict, solve
from engines.groups.table import BLANK, Grid, GroupTable, products
from engines.groups.teaching.proof import prove

LARGEST_SAT_ORDER = 16
"""The model has 2n³ element constraints, and CP-SAT already runs out of time at this order."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--sat-seconds", type=float, default=3, help="a case; 0 skips CP-SAT")
    arguments = parser.parse_args()
    cases = [json.loads(line) for line in arguments.cases.read_text("utf-8").splitlines()]
    times, wrong, undecided, explained, by_sat = [], 0, 0, 0, Counter()
    for case in cases:
        start = process_time()
        table = read(case["text"])
        verdict = solve(table, Labels.PLAIN)
        times.append(process_time() - start)
        undecided += verdict.status is TableStatus.UNDECIDED
        if verdict.status is not TableStatus.UNDECIDED and not agrees(verdict, case):
            wrong += 1
            print(f"WRONG: {case['id']}")
        explained += prove(verdict).complete
        line = f"{case['id']:16} order {table.order:3} {verdict.status:10} {times[-1]:6.2f} s"
        if arguments.sat_seconds and table.order <= LARGEST_SAT_ORDER:
            status, seconds = by_cp_sat(table, arguments.sat_seconds)
            line += f"   CP-SAT {status:10} {seconds:6.2f} s"
            marks = {case["status"]: "right", TableStatus.UNDECIDED: "undecided"}
            by_sat[marks.get(status, "wrong")] += 1
        print(line, flush=True)
    print(f"\n{len(cases)} tables: {wrong} wrong, {undecided} undecided")
    print(f"Within 3 s: {sum(t <= 3 for t in times)}; within 30 s: {sum(t <= 30 for t in times)}")
    print(
        f"Seconds: median {median(times):.3f}, mean {mean(times):.3f} "
        f"± {standard_error(times):.3f}, longest {max(times):.2f}"
    )
    print(f"Explained in full without the catalogue: {explained}")
    if arguments.sat_seconds:
        print(
            f"CP-SAT, {arguments.sat_seconds:g} s each on the {by_sat.total()} tables up to order "
            f"{LARGEST_SAT_ORDER}: {dict(by_sat)}"
        )


def agrees(verdict: TableVerdict, case: dict[str, Any]) -> bool:
    def spelled(grid: Grid) -> list[list[str | None]]:
        return [[None if a == BLANK else verdict.table.spellings[a] for a in row] for row in grid]

    def matches(found: TableVerdict, expected: dict[str, Any]) -> bool:
        count, solution = expected.get("completions"), expected.get("solution")
        if count is not None and (found.count != count if found.exact else found.count > count):
            return False
        return solution is None or solution == spelled(found.examples[0].grid)

    given = spelled(verdict.table.cells)
    if "as_words" in case:
        as_words = solve(verdict.table, Labels.WORDS)
        readings = {str(one.reading): one for one in (as_words, *as_words.others)}
        if not all(matches(readings[name], one) for name, one in case["as_words"].items()):
            return False
    is_read = case.get("givens", given) == given
    return is_read and verdict.status == case["status"] and matches(verdict, case)


def by_cp_sat(table: GroupTable, seconds: float) -> tuple[TableStatus, float]:
    """An associative Latin square, and then another. Building the model is not timed."""
    from ortools.sat.python import cp_model

    everything, model = range(table.order), cp_model.CpModel()
    cells = [[model.new_int_var(0, table.order - 1, "") for _ in everything] for _ in everything]
    columns = list(zip(*cells, strict=True))
    for line in (*cells, *columns):
        model.add_all_different(line)
    for left, right, value in products(table.cells):
        model.add(cells[left][right] == value)
    for a, b, c in product(everything, repeat=3):
        abc = model.new_int_var(0, table.order - 1, "")
        model.add_element(cells[a][b], columns[c], abc)
        model.add_element(cells[b][c], cells[a], abc)

    class StopAtTwo(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1
            if self.found == 2:
                self.stop_search()

    solver, counter = cp_model.CpSolver(), StopAtTwo()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    start = process_time()
    # CP-SAT's own limit is by the wall clock, which would be unfair on a busy machine.
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(solver.solve, model, counter)
        while wait([search], timeout=0.02).not_done:
            if process_time() - start > seconds:
                solver.stop_search()
    outcome = search.result()
    if counter.found < 2 and outcome not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        return TableStatus.UNDECIDED, process_time() - start
    status = (TableStatus.IMPOSSIBLE, TableStatus.UNIQUE, TableStatus.MULTIPLE)[
        min(counter.found, 2)
    ]
    return status, process_time() - start


if __name__ == "__main__":
    main()
