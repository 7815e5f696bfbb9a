"""Every page fits a message in a language 40% longer than English, whatever the labels."""

from itertools import product

import pytest

from bot.screens.components import text_length
from bot.screens.screen import Menu, Picture
from bot.words.text import Text, resolve
from cogs.groups.pages import Address, PageKind
from cogs.groups.screens import report_screen, tutor_screen
from cogs.groups.tutor.comparison import compare_page
from cogs.groups.tutor.lookup import look_up
from cogs.groups.tutor.marking import marks_page
from engines.groups.export import as_text
from engines.groups.options import Labels
from storage.tables.group_tables import Submission
from tests.engines.groups import referee
from tests.pseudo import PSEUDO

TABLE = Submission(1, 1, "")
LABELS = {
    "escaped": lambda n: f"x{n}{'#' * 12}",
    "widest": lambda n: chr(0x1F600 + n) * 24,
}


def check(make_screen):
    screens = [make_screen(may_attach).blocks for may_attach in (True, False)]
    for blocks, stand_in in product(screens, ("caption", "instead", "description")):
        said = [block for block in blocks if isinstance(block, str | Text)]
        said += [getattr(block, stand_in) for block in blocks if isinstance(block, Picture)]
        assert sum(text_length(resolve(words, PSEUDO)) for words in said) <= 3960
        assert all(len(block.choices) <= 25 for block in blocks if isinstance(block, Menu))


def tables(name):
    labels, rows = [name(n) for n in range(16)], referee.dihedral(8)
    slipped = [
        [(value + (a == b > 1)) % 16 for b, value in enumerate(row)] for a, row in enumerate(rows)
    ]
    few_rows = [row if a in (0, 1, 8) else [-1] * 16 for a, row in enumerate(rows)]
    cases = (
        "{0}, {1}, {2}, {3}, {4}, {5}; {0}*{0} = {1}; {2}*{2} = {1}; {3}*{3} = {4}; {5}*{5} = {4}"
    )
    return [*(as_text(labels, grid) for grid in (rows, slipped, few_rows)), cases.format(*labels)]


@pytest.mark.parametrize("name", LABELS.values(), ids=LABELS)
def test_every_page_fits(name):
    full, slipped, *partial = tables(name)
    for text in (full, slipped, *partial):
        for section in PageKind:
            for number in (0, 2):
                page = look_up(text, Labels.PLAIN, Address(section, page=number, subgroup=number))
                check(lambda can, page=page: tutor_screen(1, TABLE, page, may_attach=can))
    papers = [(f"{'_' * 99}{n}", slipped.encode()) for n in range(20)]
    for page in (
        compare_page(full, full),
        marks_page(papers, full, "en-GB"),
        marks_page(papers[:1], full, "en-GB"),
    ):
        check(lambda can, page=page: report_screen(page, may_attach=can))
