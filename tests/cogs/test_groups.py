"""Journeys through `/group`."""

import asyncio
import subprocess
import sys

import discord
import pytest

from engines.groups.export import as_text
from engines.groups.reading.reader import read
from storage.tables import group_tables, privacy
from tests.engines.groups import referee
from tests.engines.groups.test_documents import xlsx
from tests.journeys import alt_text, ids, labels, parts, refusal, text

WORDS = """\
e   a   aa  b   ab  aab
a   -   e   aab -   -
aa  e   -   ab  -   -
b   -   -   e   -   -
ab  -   -   -   -   -
aab -   -   -   -   -"""
KLEIN = "* a b c d; a a b c d; b b a ? ?; c c ? a ?; d d ? ? ?"
FILE = 13


async def complete(world, person=None, **options):
    return await (person or world.ann).slash(world.channel, "group complete", **options)


def code_blocks(message):
    return [block.partition("\n")[2] for block in text(message).split("```")[1::2]]


def rows_shown(message):
    table = read(code_blocks(message)[-1])
    return [" ".join(table.labels[value] for value in row) for row in table.cells]


def in_form(result):
    return result.modal["components"][0]["component"].get("value")


def large_table(order):
    table = referee.as_table(referee.dihedral(order // 2))
    return as_text(table.labels, (*table.cells[:-1], (-1,) * order))


async def test_the_form_completes_a_table_whose_labels_are_products(world):
    await world.ann.submit_modal(await complete(world), {"table": WORDS})
    answer = world.board()
    assert rows_shown(answer) == [
        "e a aa b ab aab",
        "a aa e aab b ab",
        "aa e a ab aab b",
        "b ab aab e a aa",
        "ab aab b aa e a",
        "aab b ab a aa e",
    ]
    for words in ("exactly one completion", "S₃", "each cell as column×row", "3 completions"):
        assert words in text(answer)
    assert "Row b: b, ab, aab, e, a, aa." in alt_text(answer)
    assert labels(answer) == ["Explain", "Hint", "About", "Export", "Edit"]


async def test_options_carry_through_the_form_and_examples_can_be_paged(world):
    form = await complete(world, labels="plain", private=True)
    await world.ann.submit_modal(form, {"table": WORDS})
    assert world.public() == []
    seen = set()
    for number in (1, 2, 3):
        answer = world.private(world.ann)
        assert f"Example {number} of 3" in text(answer) and "C₆ and S₃" in text(answer)
        seen.add(tuple(rows_shown(answer)))
        if number < 3:
            await world.tap(world.ann, answer, "Next")
    assert len(seen) == 3
    await world.tap(world.ann, answer, "Export")
    assert tuple(rows_shown(world.private(world.ann))) == tuple(rows_shown(answer))


async def test_explain_about_and_export_open_privately_for_anyone(world):
    await complete(world, table=WORDS.replace("\n", ";"))
    answer = world.board()
    await world.tap(world.bob, answer, "Explain")
    assert "a·b = ab, because" in text(world.private(world.bob))
    await world.tap(world.bob, world.private(world.bob), "Last")
    assert "page 3 of 3" in text(world.private(world.bob))
    assert "So it is a group" in text(world.private(world.bob))
    await world.tap(world.bob, answer, "About")
    assert "6, of which 3 normal" in text(world.private(world.bob))
    await world.tap(world.bob, answer, "Export")
    exports = [read(block).cells for block in code_blocks(world.private(world.bob))]
    assert exports == [read(code_blocks(answer)[0]).cells] * 3
    assert len(world.public()) == 1


async def test_hints_come_a_cell_at_a_time_and_an_onlooker_spoils_nothing(world):
    await complete(world, table=KLEIN, hint=True)
    assert "b·c = d, because" in text(world.board())
    assert alt_text(world.board()).count("blank") == 6 and "C₂" not in text(world.board())
    await world.tap(world.bob, world.board(), "Show the answer")
    assert "C₂×C₂" in text(world.private(world.bob)) and "Hint 1" in text(world.board())
    await world.tap(world.ann, world.board(), "Next hint")
    assert alt_text(world.board()).count("blank") == 5
    await world.tap(world.ann, world.board(), "Show the answer")
    assert "C₂×C₂" in text(world.board())


async def test_an_impossible_table_says_why(world):
    await complete(world, table="e a b c d; a e d b c; b c e d a; c d a e b; d b c a e")
    assert "not a group" in text(world.board()) and "Not associative" in text(world.board())
    assert labels(world.board()) == ["Explain", "Export", "Edit"]


async def test_an_unreadable_table_is_refused_privately_and_comes_back_in_the_form(world):
    typed = "* e a\ne e a\na a z"
    result = await world.ann.submit_modal(await complete(world, hint=True), {"table": typed})
    assert "Row a, column a" in refusal(result) and world.public() == []
    await world.restart()
    form = await world.tap(world.ann, world.private(world.ann), "Edit")
    assert in_form(form) == typed
    await world.ann.submit_modal(form, {"table": typed.replace("z", "?")})
    assert "Hint 1" in text(world.board())


async def test_a_file_from_a_spreadsheet(world):
    saved = "Homework;;;\r\n;1;-1\r\n1;1;\r\n-1;;\r\n".encode("utf-16")
    await complete(world, file=("table.csv", saved))
    assert rows_shown(world.board()) == ["1 -1", "-1 1"]
    assert "skipped the line “Homework”" in text(world.board())


async def test_a_workbook_is_completed_and_a_large_photo_is_refused_by_its_format(world):
    await complete(world, file=("t.xlsx", xlsx([["×", 1, -1], [1, 1], [-1]], top=30, left=4)))
    assert rows_shown(world.board()) == ["1 -1", "-1 1"]
    photo = b"\xff\xd8\xff\xe0" + bytes(300_000)
    assert "cannot read JPG files" in refusal(await complete(world, file=("t.jpg", photo)))


async def test_a_file_in_a_code_page_is_read_by_its_senders_language(world):
    world.locales[world.ann.id] = "bg"
    result = await complete(world, file=("table.csv", "*;н;д\nн;н;д\nд;д;".encode("cp1251")))
    assert rows_shown(world.board()) == ["н д", "д н"]
    assert "read it as Windows-1251" in refusal(result)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"file": ("big.txt", b"e " * 140_000)}, "larger than 256 kB"),
        ({"file": ("table.xlsx", bytes(range(256)))}, "not a text file"),
        ({"file": ("long.txt", b"what is this\n" * 400)}, "too long for the form"),
        ({"file": ("table.txt", b"e a\na e"), "table": KLEIN}, "not both"),
        ({"table": f"* {' '.join(map(str, range(129)))}; 0 0 1"}, "129 elements"),
    ],
)
async def test_refusals(world, options, reason):
    assert reason in refusal(await complete(world, **options))
    assert world.public() == []


async def test_a_large_table_goes_as_files_and_every_page_fits(world):
    await complete(world, file=("large.txt", large_table(64).encode()))
    answer = world.board()
    assert "D₃₂" in text(answer) and len(parts(answer, FILE)) == 1 and "Edit" not in labels(answer)
    await world.tap(world.ann, answer, "Export")
    assert len(parts(world.private(world.ann), FILE)) == 3
    for button in ("Explain", "About"):
        await world.tap(world.ann, answer, button)
        await world.tap(world.ann, world.private(world.ann), "Last")
        assert not text(world.private(world.ann)).endswith("…")


async def test_without_attach_files_the_text_tells_given_from_filled(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.server.create_text_channel("plain", overwrites=denied)
    await world.ann.slash(channel, "group complete", table=KLEIN)
    given, filled = code_blocks(world.board(channel))
    assert (given.count("?"), filled.count("?"), alt_text(world.board(channel))) == (7, 0, "")
    await world.ann.slash(channel, "group complete", file=("large.txt", large_table(32).encode()))
    assert "Attach Files" in text(world.board(channel))
    await world.tap(world.ann, world.board(channel), "Export")
    assert "Attach Files" in text(world.private(world.ann, channel))


async def test_labels_stay_text(world):
    names = ["@everyone", f"<@{world.bob.id}>", "*_*_*_*_*_*_*_*_*_*_*_*x", "[a](b)", "🙂" * 24]
    names += ["אבג", "#" * 24, "<<<<<<<<<<<<>>>>>>>>>>>>"]
    rows = ["\t".join(["*", *names]), "\t".join([names[0], *names]), *names[1:]]
    await world.ann.submit_modal(await complete(world), {"table": "\n".join(rows)})
    answer = world.board()
    assert "2,760 completions" in text(answer)
    for button in ("Explain", "Hint", "About", "Export"):
        await world.tap(world.ann, answer, button)
        prose = "".join(text(world.private(world.ann)).split("```")[::2])
        assert "@everyone" not in prose and "<@" not in prose and "[a](b)" not in prose
    assert world.pings() == []


async def test_buttons_outlive_a_restart_but_not_a_week(world):
    await complete(world, table=KLEIN)
    await world.restart()
    await world.tap(world.ann, world.board(), "About")
    assert "About C₂×C₂" in text(world.private(world.ann))
    backdate = "UPDATE group_tables SET submitted_at = submitted_at - 7 * 24 * 3600 - 1"
    await world.bot.store.write(lambda db: db.run(backdate))
    await world.restart()
    assert "kept for a week" in refusal(await world.tap(world.ann, world.board(), "About"))


async def test_tables_are_erased_with_their_person_or_their_server(world):
    await complete(world, table=KLEIN)
    await complete(world, world.bob, table=KLEIN)
    anns, bobs = world.public()
    await world.bot.store.write(privacy.forget_person, world.ann.id)
    assert "no longer have" in refusal(await world.tap(world.cat, anns, "Edit"))
    assert in_form(await world.tap(world.cat, bobs, "Edit")) == KLEIN
    await world.bot.store.write(privacy.erase_some_of_server, world.server.id)
    assert "no longer have" in refusal(await world.tap(world.cat, bobs, "Edit"))


async def test_only_a_persons_latest_tables_are_kept(world, monkeypatch):
    monkeypatch.setattr(group_tables, "MOST_A_PERSON", 1)
    for person in (world.ann, world.bob, world.bob):
        await complete(world, person, table=KLEIN)
    forms = [await world.tap(world.cat, answer, "Edit") for answer in world.public()]
    assert [form.modal is not None for form in forms] == [True, False, True]


async def test_a_table_cannot_be_reached_from_another_server_or_by_a_made_up_view(world):
    await complete(world, table=KLEIN)
    channel, eve = world.other_server()
    await eve.slash(channel, "group complete", table="e a; a e")
    foreign = world.send_click(eve, world.board(channel), ids(world.board(), ":about:")[0])
    made_up = world.send_click(world.ann, world.board(), "group:open:1:nonsense:0:0")
    far = world.send_click(world.bob, world.board(), "group:open:1:explain:-5:999")
    await world.env.settle()
    assert "no longer have" in refusal(foreign) and "not one that" in refusal(made_up)
    assert "So it is a group" in refusal(far)


async def test_one_person_has_one_job_at_a_time(world, monkeypatch):
    await complete(world, table=KLEIN)
    lane, second_came = world.bot.workers.solve, asyncio.Event()
    run = lane.run

    async def slow(*arguments):
        await asyncio.wait_for(second_came.wait(), 10)
        return await run(*arguments)

    monkeypatch.setattr(lane, "run", slow)
    about = ids(world.board(), ":about:")[0]
    clicks = [
        world.send_click(who, world.board(), about) for who in (world.ann, world.ann, world.bob)
    ]
    while not all(click.acknowledged for click in clicks):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    second_came.set()
    await world.env.settle()
    *anns, bobs = ("still working" in refusal(click) for click in clicks)
    assert sorted(anns) == [False, True] and not bobs  # PostgreSQL may answer either first.


async def test_too_many_tables_in_a_minute_are_refused_but_not_lost(world):
    for _ in range(12):
        await complete(world, table="e a; a ?")
    assert "Try again in" in refusal(await complete(world, table=KLEIN))
    assert in_form(await world.tap(world.ann, world.private(world.ann), "Edit")) == KLEIN


def test_the_solving_process_stays_light():
    heavy = "{'discord', 'matplotlib', 'numba', 'PIL'} & sys.modules.keys()"
    jobs = ", ".join(f"cogs.groups.tutor.{job}" for job in ("lookup", "comparison", "marking"))
    check = f"import sys, bot.workers, {jobs}; sys.exit(len({heavy}))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
