"""How long the group reader takes on the largest tables, and on 256 KB of nonsense.

python -m benchmarks.group_reading

Nonsense is one piece repeated, alone or inside the start of a table. Twice the input should take
about twice as long.
"""

from contextlib import suppress
from statistics import median
from time import process_time

from engines.groups.errors import BadTable
from engines.groups.export import as_csv, as_latex, as_text
from engines.groups.reading.reader import read
from engines.groups.table import MAX_BYTES, products

PIECES = [*" \na([{$\\&|'\"=;1<", "a,", "a\n", "[0,1],", "(1 2)", "\\(", "{}", "ab=a\n", "<tr><td>"]
FRAMES = ["{}", "* e a\ne e a\na a {}", "{{e,a,b}}\n{}", "[[{}]]"]


def main() -> None:
    table = read("Z128")
    labels, cells = table.labels, table.cells
    equations = (f"{a}+{b}={value}" for a, b, value in products(cells))
    largest = {
        "text": as_text(labels, cells),
        "CSV": as_csv(labels, cells),
        "LaTeX": as_latex(labels, cells),
        "a list": str(list(map(list, cells))),
        "equations": "\n".join([", ".join(labels), *equations]),
    }
    for form, text in largest.items():
        assert read(text).cells == cells
        print(f"Order 128 as {form}: {seconds(text):.2f} s")
    for size in (MAX_BYTES // 2, MAX_BYTES):
        times = {
            (frame, piece): seconds(frame.format(piece * ((size - len(frame)) // len(piece))))
            for frame in FRAMES
            for piece in PIECES
        }
        slowest = max(times, key=times.__getitem__)
        print(
            f"{len(times)} inputs of {size // 1024} KB: median {median(times.values()):.2f} s, "
            f"longest {times[slowest]:.2f} s {slowest}"
        )


def seconds(text: str) -> float:
    start = process_time()
    with suppress(BadTable):
        read(text)
    return process_time() - start


if __name__ == "__main__":
    main()
