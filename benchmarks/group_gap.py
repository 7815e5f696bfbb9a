"""The catalogue against GAP (Debian's gap-core and gap-smallgrp).

python -m benchmarks.group_gap
"""

import json
import subprocess
from collections import Counter
from time import process_time

from benchmarks.group_catalogue import build
from engines.groups.catalogue.store import LARGEST_ORDER, PATH, groups_of_order

SCRIPT = """
SizeScreen([4096, 24]);;
Describe := function(rows)
  local group;
  group := Group(List(rows, PermList));
  Print([IdGroup(group)[2], NrSmallGroups(Size(group)),
         Size(AutomorphismGroup(SmallGroup(IdGroup(group))))], "\\n");
end;;
"""


def main() -> None:
    start = process_time()
    entries = build()
    seconds = process_time() - start
    stored = [entry for order in range(1, LARGEST_ORDER + 1) for entry in groups_of_order(order)]
    print(f"Built {len(entries)} groups in {seconds:.1f} s; {PATH.stat().st_size / 1000:.0f} KB")
    print(f"The stored file is the same: {entries == stored}")
    calls = "".join(f"Describe({(entry.table() + 1).tolist()});\n" for entry in stored)
    gap = subprocess.run(
        ["gap", "-q"], input=SCRIPT + calls, capture_output=True, text=True, check=True
    )
    answers = list(zip(stored, map(json.loads, gap.stdout.splitlines()), strict=True))
    ours = Counter(entry.order for entry in stored)
    different = {(entry.order, number) for entry, (number, _, _) in answers}
    same_count = {entry.order for entry, (_, count, _) in answers if count == ours[entry.order]}
    same_symmetry = sum(entry.automorphism_count == size for entry, (_, _, size) in answers)
    print(f"Different groups by GAP's IdGroup: {len(different)} of {len(stored)}")
    print(f"Orders with as many groups as GAP has: {len(same_count)} of {LARGEST_ORDER}")
    print(f"Automorphism groups of the size that GAP finds: {same_symmetry} of {len(stored)}")


if __name__ == "__main__":
    main()
