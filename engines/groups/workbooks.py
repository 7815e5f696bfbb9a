"""A script that prints the visible sheets of the workbook on its standard input, with tabs.

It needs a process of its own. calamine allocates every cell between the first and the last, which
for a file of 2 kB can be gigabytes, and it aborts the process if memory runs out.
"""

import io
import sys
from contextlib import suppress
from itertools import pairwise
from typing import Final

DAMAGED: Final = 3
_MOST_MEMORY: Final = 256 * 2**20


def main() -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS may refuse the limit.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        shown = (one for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible)
        rows = [row for one in shown for row in book.get_sheet_by_name(one.name).to_python()]
    except CalamineError as error:
        sys.exit(1 if "limit exceeded" in str(error) else DAMAGED)
    # A run of empty rows becomes one, so that a note far below the table costs no room.
    kept = (row for above, row in pairwise(rows) if {*above, *row} != {""})
    text = "\n".join("\t".join(map(_text, row)) for row in [*rows[:1], *kept])
    sys.stdout.buffer.write(text.encode()[: int(sys.argv[1])])


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())


if __name__ == "__main__":
    main()
