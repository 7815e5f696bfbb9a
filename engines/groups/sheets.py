"""Finds a group table in a larger sheet of cells, among names, titles and columns of remarks.

A table is a header and, down from its corner, a column with the same names. Whatever touches it
must plainly be something else, or the sheet is left whole for the reader to refuse or make out.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import islice, pairwise, product
from typing import Final, NamedTuple

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical, is_blank, loosely
from engines.groups.table import MAX_ORDER

_Row = list[str]

_MOST_CELLS: Final = 40_000
_WORD: Final = re.compile(r"[^\W\d_]{4}|[\u3040-\u9fff]{2}|[✓✔✗✘]")
_SHORT_WORD: Final = re.compile(r"[^\W\d_]{3}|[\u3040-\ud7af]")
_RELATION: Final = re.compile(r"[=≠≡≈≅≤≥∈∉⊂⊆→⇒↦]|->")
_HEADINGS: Final = {
    r"inv(?:erses?)?(?:of.)?|.[-−]1": "the inverse of {} is {}",
    r"ord(?:ers?)?(?:of.)?|(?:o|ord|order)\(.\)|\|.\|": "{} has order {}",
}


class Margin(NamedTuple):
    """A column beside the table, or a row like it below."""

    heading: str
    cells: dict[str, str]
    """The margin's filled cells, by the element that each stands beside."""

    def sentences(self) -> list[str]:
        """What it says, which is nothing if it holds elements or numbers of unknown meaning."""
        for pattern, sentence in _HEADINGS.items():
            if re.fullmatch(pattern, _key(self.heading)):
                return [sentence.format(*pair) for pair in self.cells.items()]
        if self.cells and not any(_WORD.search(c) or "=" in c for c in self.cells.values()):
            return []
        return list(filter(None, [self.heading, *self.cells.values()]))

    def __str__(self) -> str:
        return " ".join([self.heading, *self.cells.values()])


class Cutout(NamedTuple):
    rows: list[_Row]
    span: range
    """The sheet's rows that the table and its margins take up."""
    margins: list[Margin]

    def around(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """The text above and below, given the sheet's rows as lines."""
        return _sentences(lines[: self.span.start]), _sentences(lines[self.span.stop :])


def _sentences(lines: list[str]) -> list[str]:
    """Empty cells end a sentence."""
    pieces = re.split(r"\n|\t\t|,,|;;", re.sub(r":[,;|\t]+", ": ", "\n".join(lines)))
    return list(filter(None, (piece.strip('\t,;" ') for piece in pieces)))


def cut_out(rows: list[_Row]) -> Cutout | None:
    width = max(map(len, rows), default=0)
    if width * len(rows) > _MOST_CELLS:
        return None
    # An empty border all round saves checking for the edges.
    cells = [["", *map(str.strip, row), *[""] * (width + 1 - len(row))] for row in [[], *rows, []]]
    keys = [list(map(_key, row)) for row in cells]
    if not (squares := list(islice(_squares(keys), 10))):
        return None
    top, left, order = squares[0]
    across, down = slice(left, left + order + 1), slice(top, top + order + 1)
    grid = [row[across] for row in keys[down]]
    labels, end = set(grid[0][1:]), down.stop
    if _are_remarks([row[across.stop :] for row in keys[down]], grid):
        for row, key in zip(cells[down], keys[down], strict=True):
            remark, rest = " ".join(filter(None, row[across.stop :])), row[across.stop + 1 :]
            row[across.stop :] = [remark, *[""] * len(rest)]
            key[across.stop] = ""
    while _is_margin(low := keys[end][across], grid) and all(map(str.isdigit, {*low[1:]} - labels)):
        end += 1
    before, after = ([row[x] for row in keys[down]] for x in (left - 1, across.stop))
    if any(any(side) and not _is_margin(side, grid) for side in (before, after)):
        return None
    if len(squares) > 1:
        raise BadTable(TableProblem.SEVERAL_TABLES, tables=len(squares))
    # A repeated row or a second header shows that this is only a part of the table.
    touching = [keys[top - 1], keys[end], *(row for row in keys[:top] if labels <= {*row})]
    if any(is_row(row, labels) and labels.intersection(row) for row in touching):
        return None
    # So does a row that is named after a product: the header has misspelt that element.
    beside = {row[across.stop] for row in keys[down][1:]}
    if not is_blank(keys[end][left]) and keys[end][left] in beside and is_row(keys[end], labels):
        return None
    columns = list(zip(*cells[down], strict=True))
    margins = [_margin(one, columns[left]) for one in columns[:left] + columns[across.stop :]]
    margins += [_margin(row[across], cells[top][across]) for row in cells[down.stop : end]]
    # It is cut from the sheet as it came, where a short row differs from one with empty cells.
    table = [row[left - 1 : left + order] for row in rows[top - 1 : top + order]]
    return Cutout(table, range(top - 1, end - 1), [one for one in margins if str(one)])


def is_row(line: Sequence[str], labels: Container[str]) -> bool:
    """Whether the cells could be a row, perhaps with slips, and not a sentence or a caption."""
    cells = [key for key in map(_key, line) if key]
    strays = [cell for cell in cells if cell not in labels and not is_blank(cell)]
    if len(cells) > 3 and not set(cells[:4]) & set(strays):  # A remark may follow a row.
        return True
    is_unnamed = strays and strays[0] == cells[0] and len(cells[0]) > 2 and len(strays) > 1
    if is_unnamed or any(map(_RELATION.search, strays)) or len(strays) == len(cells) == 1:
        return False
    return 3 * len(strays) < len(cells) or not any(map(_SHORT_WORD.search, strays))


def _key(cell: str) -> str:
    return loosely(canonical(cell)).removesuffix(":")


def _margin(line: Sequence[str], names: Sequence[str]) -> Margin:
    pairs = zip(names[1:], line[1:], strict=True)
    return Margin(line[0], {name: cell for name, cell in pairs if not is_blank(cell)})


def _squares(keys: list[_Row]) -> Iterator[tuple[int, int, int]]:
    """The row and column of each table's corner, and its order."""
    taken: set[tuple[int, int]] = set()
    for top, (header, below) in enumerate(pairwise(keys)):
        names = set(header) - {""}
        for left in range(1, len(header)):
            if (top, left) in taken or not below[left] or below[left - 1] in names:
                continue
            across, down, order = set[str](), set[str](), 0
            for name, row in zip(header[left + 1 :][:MAX_ORDER], keys[top + 1 :], strict=False):
                if is_blank(name) or name in across or row[left] not in names:
                    break
                across.add(name)
                down.add(row[left])
                order = len(across) if across == down else order
            places = list(product(range(top, top + order + 1), range(left, left + order + 1)))
            strays = sum(keys[y][x] not in across and not is_blank(keys[y][x]) for y, x in places)
            if order > 1 and 2 * strays < order * order:
                taken.update(places)
                yield top, left, order


def _are_remarks(tails: list[_Row], grid: list[_Row]) -> bool:
    """Whether what follows the rows is sentences, which spaces have cut into cells."""
    header = grid[0][1:]
    if _is_margin([tail[0] for tail in tails], grid) or any(map(_WORD.search, header)):
        return False
    letters, first = set("".join(header)), tails[0][0]
    words = [[one for one in tail if _WORD.search(one) and set(one) - letters] for tail in tails]
    if not any(words) or any(any(tail) and not own for tail, own in zip(tails, words, strict=True)):
        return False
    if re.fullmatch(r"\w{1,3}", first) and first not in header:  # It could be one more element.
        raise BadTable(TableProblem.NOT_AN_ELEMENT, text=words[0][0])
    return any(tail[0] for tail in tails)


def _is_margin(line: _Row, grid: list[_Row]) -> bool:
    """Whether a line that touches the table is something other than one more element's."""
    heading, *cells = line
    filled = [cell for cell in cells if not is_blank(cell)]
    products = {cell for row in grid[1:] for cell in row}
    letters = set("".join(grid[0][1:]))
    if not heading:
        return bool(filled) and all(_WORD.search(cell) and set(cell) - letters for cell in filled)
    if heading in products or heading in cells or "=" in heading:
        return False
    if len(filled) == len(cells) and any(re.fullmatch(known, heading) for known in _HEADINGS):
        return True
    if len(heading) < 2 or not any(one.isalpha() for one in set(heading) - letters):
        return False
    is_word = _WORD.search(heading) and not any(map(_WORD.search, grid[0][1:]))
    is_closed = len(heading) > 2 and not any(map(is_blank, products))
    return bool(is_word or is_closed or len(filled) == len(cells))
