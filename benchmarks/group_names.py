"""Groups by name, by permutations and by presentation, against GAP (gap-core and gap-smallgrp).

python -m benchmarks.group_names

For each text, GAP builds the group in its own way and also identifies our table.
"""

import json
import subprocess
from collections.abc import Iterator
from itertools import groupby
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from benchmarks.sampling import standard_error
from engines.groups.errors import BadTable
from engines.groups.reading.reader import read
from engines.groups.table import MAX_ORDER, GroupTable

SETUP = """
SizeScreen([4096, 24]);;
Id := function(group)
  if Size(group) > 128 then return [0, 0]; fi;
  return IdGroup(group);
end;;
Presented := function(order, number)
  local group;
  group := Image(IsomorphismFpGroup(SmallGroup(order, number)));
  Print([Length(GeneratorsOfGroup(group)),
         List(RelatorsOfFpGroup(group), LetterRepAssocWord)], "\\n");
end;;
"""
LETTERS = "abcdfghjk"
NO_TABLE = [
    "<a,b | a^2, b^2>",
    "<a,b | a^2, b^3>",
    "<a,b | a^2, b^3, (ab)^7>",
    "<a,b | a^3, b^3, (ab)^3>",
    "<a,b | a^2, b^3, (ab)^7, [a,b]^4>",
    "<a,b | a^100, b^100, [a,b]>",
    "<a,b,c,d | bab^-1 = a^2, cbc^-1 = b^2, dcd^-1 = c^2, ada^-1 = d^2>",
    "<(1 2), (1 2 3 4 5 6 7 8 9 10 11 12)>",
    "S1000",
]

Case = tuple[str, str]
"""What a person types, and the same group in GAP's language."""


def main() -> None:
    for title, cases in (("Names", names), ("Permutations", cycles), ("Presentations", relators)):
        compare(title, list(cases()))
    timed = [timed_read(text) for text in NO_TABLE]
    print(
        f"Infinite or too large: {sum(table is None for table, _ in timed)} of {len(timed)} "
        f"refused, the slowest in {max(seconds for _, seconds in timed):.2f} s"
    )


def compare(title: str, cases: list[Case]) -> None:
    tables, times = zip(*(timed_read(text) for text, _ in cases), strict=True)
    calls = (
        f'Print([Id({theirs}), {identified(table)}], "\\n");'
        for (_, theirs), table in zip(cases, tables, strict=True)
    )
    answers = gap("\n".join(calls))
    wrong = [text for (text, _), (one, other) in zip(cases, answers, strict=True) if one != other]
    print(
        f"{title}: {len(cases) - len(wrong)} of {len(cases)} agree, {tables.count(None)} of them "
        f"as too large; {mean(times):.3f} ± {standard_error(times):.3f} s, longest {max(times):.2f}"
    )
    for text in wrong:
        print(f"WRONG: {text}")


def identified(table: GroupTable | None) -> str:
    """The rows generate a group of the table's own order only if it is a group's table."""
    if table is None:
        return "[0, 0]"
    rows = [[value + 1 for value in row] for row in table.cells]
    return f"Id(Group(List({rows}, PermList)))"


def names() -> Iterator[Case]:
    small = {f"Z{n}": f"CyclicGroup({n})" for n in (2, 3, 4, 6)}
    small |= {"V4": "AbelianGroup([2,2])", "Q8": "QuaternionGroup(8)", "D4": "DihedralGroup(8)"}
    small |= {"S3": "SymmetricGroup(3)", "A4": "AlternatingGroup(4)"}
    for a, first in small.items():
        yield from (
            (f"{a} x {b}", f"DirectProduct({first}, {other})") for b, other in small.items()
        )
    for n in range(2, MAX_ORDER + 3):
        yield f"{'ZC'[n % 2]}{n}", f"CyclicGroup({n})"
        yield f"U({n})", f"Units(Integers mod {n})"
    yield from ((f"D{n}", f"DihedralGroup({2 * n})") for n in range(1, 66))
    yield from ((f"Dic{n}", f"DicyclicGroup({4 * n})") for n in range(1, 34))
    for n in range(1, 7):
        yield from ((f"S{n}", f"SymmetricGroup({n})"), (f"A{n}", f"AlternatingGroup({n})"))
    for n in (16, 32, 64, 128):
        yield f"Q{n}", f"QuaternionGroup({n})"
    yield from ((f"{kind}(2,{p})",) * 2 for kind in ("GL", "SL") for p in (2, 3, 5))


def cycles() -> Iterator[Case]:
    random = Random(1)
    for _ in range(200):
        points = range(1, random.randint(4, 8) + 1)
        generators = []
        for _ in range(random.randint(1, 3)):
            moved = random.sample(points, random.randint(2, 4))
            parts = [moved[:2], moved[2:]] if len(moved) == 4 and random.random() < 0.6 else [moved]
            generators.append("".join(str(tuple(part)) for part in parts))
        yield f"<{', '.join(generators)}>", f"Group({', '.join(generators)})"


def relators() -> Iterator[Case]:
    """GAP's own presentation of every group up to order 32, and of three of each larger order."""
    random = Random(1)
    (counts,) = gap(f'Print(List([1..{MAX_ORDER}], NrSmallGroups), "\\n");')
    groups = [
        (order, number + 1)
        for order, count in enumerate(counts[1:], start=2)
        for number in random.sample(range(count), count if order <= 32 else min(3, count))
    ]
    presentations = gap("\n".join(f"Presented{group};" for group in groups))
    for group, (generators, words) in zip(groups, presentations, strict=True):
        written = ", ".join(map(as_typed, words))
        yield f"<{', '.join(LETTERS[:generators])} | {written}>", f"SmallGroup{group}"


def as_typed(word: list[int]) -> str:
    runs = ((letter, len(list(run))) for letter, run in groupby(word))
    return "".join(f"{LETTERS[abs(a) - 1]}^{length if a > 0 else -length}" for a, length in runs)


def timed_read(text: str) -> tuple[GroupTable | None, float]:
    start = process_time()
    try:
        return read(text), process_time() - start
    except BadTable:
        return None, process_time() - start


def gap(script: str) -> list[Any]:
    run = subprocess.run(
        ["gap", "-q"], input=SETUP + script, capture_output=True, text=True, check=True
    )
    return list(map(json.loads, run.stdout.splitlines()))


if __name__ == "__main__":
    main()
