"""Journeys through a first course: axioms, subgroups, diagrams, comparing and marking."""

import csv
import io
import zipfile

import discord

from bot.words.languages import nearest
from bot.words.text import english, resolve
from cogs.groups.words.notation import Notation
from cogs.groups.words.reading import note
from engines.groups.export import as_text
from engines.groups.reading.reader import read
from engines.groups.table import Product
from tests.engines.groups import referee
from tests.engines.groups.test_documents import moodle
from tests.engines.groups.test_marking import U10, zipped
from tests.journeys import MENU, alt_text, labels, parts, refusal, text

S3 = as_text(["e", "r", "r²", "s", "t", "u"], referee.dihedral(3)).replace("\n", ";")
Z4 = "* 0 1 2 3; 0 0 1 2 3; 1 1 2 3 0; 2 2 3 0 1; 3 3 0 1 2"
KLEIN = "e a b c; a e c b; b c e a; c b a e"
TWO_SLIPS = U10.replace("3 3 9 1 7", "3 3 9 7 7").replace("9 9 7 3 1", "9 9 7 3 3")


async def pick(world, members):
    about = world.private(world.ann)
    (value,) = (o["value"] for o in parts(about, MENU)[0]["options"] if o["label"] == members)
    await world.pick(world.ann, about, ":subgroup:", value)
    return world.private(world.ann)


async def downloads(message):
    return {file.filename: await file.read() for file in message.attachments}


async def test_a_full_table_is_answered_by_the_axioms_and_slips_are_corrected(world):
    await world.ann.slash(world.channel, "group complete", table=U10)
    assert text(world.board()).count("✅") == 4 and "3·7 = 1" in text(world.board())
    slipped = S3.replace("r  | r  r² e ", "r  | r  e  r²")
    await world.ann.slash(world.channel, "group complete", table=slipped)
    said = text(world.board())
    assert "❌ Not associative" in said and "nearest group table is S₃" in said
    assert "Row r, column r should be r², not e." in said
    assert "Marked: row r, column r; row r, column r²." in alt_text(world.board())


async def test_from_about_to_cosets_a_quotient_and_the_diagrams(world):
    await world.ann.slash(world.channel, "group show", group=S3)
    assert labels(world.board()) == ["About", "Cayley diagram", "Lattice", "Export"]
    await world.tap(world.ann, world.board(), "About")
    normal = await pick(world, "{e, r, r²}")
    assert "sH = {s, u, t}" in text(normal) and "the quotient, which is C₂" in text(normal)
    assert "Row sH: sH, H." in alt_text(normal)
    await world.tap(world.ann, normal, "Back to About")
    other = await pick(world, "{e, s}")
    assert "t is in rH but not in Hr" in text(other) and "Hr = {r, u}" in text(other)
    assert "Row e: e, s, r, t, r², u." in alt_text(other)
    await world.tap(world.ann, other, "Cayley diagram")
    assert "By r: e → r → r² → e; s → u → t → s." in alt_text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Lattice")
    assert "⟨s⟩ lies directly inside ⟨r, s⟩." in alt_text(world.private(world.ann))
    assert len(world.public()) == 1


async def test_a_group_too_large_for_diagrams_offers_none_and_every_subgroup_can_be_picked(world):
    large = as_text([f"g{n}" for n in range(32)], referee.dihedral(16))
    await world.ann.slash(world.channel, "group complete", file=("d16.txt", large.encode()))
    await world.tap(world.ann, world.board(), "About")
    offered = []
    while True:
        about = world.private(world.ann)
        offered += [option["value"] for menu in parts(about, MENU) for option in menu["options"]]
        assert "Lattice" not in labels(about) and "Cayley diagram" not in labels(about)
        if "page 2 of 2" in text(about) or "page 3 of 3" in text(about):
            break
        await world.tap(world.ann, about, "Next")
    # Dₙ has τ(n) + σ(n) subgroups.
    assert offered == list(map(str, range(5 + 31)))


async def test_comparing_gives_a_mapping_or_a_reason(world):
    await world.ann.slash(world.channel, "group compare", first=Z4, second=U10)
    said = text(world.board())
    assert "Yes, they are isomorphic" in said and "0 ↦ 1" in said and "2 ↦ 9" in said
    await world.ann.slash(
        world.channel, "group compare", first=Z4, second_file=("v.txt", KLEIN.encode())
    )
    assert "Elements of order 2: 1 in the first, 3 in the second" in text(world.board()).replace(
        "\\", ""
    )


async def test_a_comparison_that_is_refused_comes_back_in_its_form(world):
    form = await world.ann.slash(world.channel, "group compare", private=True)
    result = await world.ann.submit_modal(form, {"first": Z4, "second": "e, a, b, c"})
    assert "second group" in refusal(result) and "more than one completion" in refusal(result)
    form = await world.tap(world.ann, world.private(world.ann), "Edit")
    assert [one["component"]["value"] for one in form.modal["components"]] == [Z4, "e, a, b, c"]
    await world.ann.submit_modal(form, {"first": Z4, "second": S3})
    assert "the second has order 6" in text(world.private(world.ann)) and world.public() == []


async def test_a_class_is_marked_privately_from_a_zip(world):
    papers = {f"student {n}.txt": U10 for n in range(198)}
    papers |= {"@everyone.txt": TWO_SLIPS, "photo.png": bytes(range(256))}
    await world.ann.slash(world.channel, "group mark", tables=("c.zip", zipped(papers)), key=U10)
    marked = world.private(world.ann)
    assert "Marks for 200 tables" in text(marked) and "Right: **198**" in text(marked)
    assert "@everyone" not in text(marked) and world.public() == []
    files = await downloads(marked)
    rows = list(csv.reader(io.StringIO(files["marks.csv"].decode("utf-8-sig"))))
    assert len(rows) == 201 and rows[1][:3] == ["'@everyone.txt", "Has mistakes", "2"]
    assert "Row 9, column 9 should be 1, not 3." in files["feedback.txt"].decode()


async def test_a_moodle_export_is_marked_by_student_with_a_zip_of_feedback(world):
    await world.ann.slash(world.channel, "group mark", tables=("c.zip", moodle()), key="C3")
    marked = world.private(world.ann)
    assert "Right: **3**" in text(marked) and "Bo Li: 1 cell is wrong." in text(marked)
    feedback = zipfile.ZipFile(io.BytesIO((await downloads(marked))["feedback.zip"]))
    assert b"should be a, not e" in feedback.read("Bo Li_12_assignsubmission_file/feedback.txt")


async def test_the_marking_form_takes_several_files_and_gives_a_bad_key_back(world):
    files = [("ann.txt", U10.encode()), ("bob.txt", TWO_SLIPS.encode())]
    form = await world.ann.slash(world.channel, "group mark")
    result = await world.ann.submit_modal(form, {"files": files, "key": TWO_SLIPS})
    assert "cannot use that key" in refusal(result)
    form = await world.tap(world.ann, world.private(world.ann), "Edit")
    assert form.modal["components"][1]["component"]["value"] == TWO_SLIPS
    await world.ann.submit_modal(form, {"files": files, "key": U10})
    assert "bob.txt: 2 cells are wrong." in text(world.private(world.ann))


async def test_one_table_is_marked_in_the_message_even_without_attach_files(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.server.create_text_channel("plain", overwrites=denied)
    await world.ann.slash(channel, "group mark", tables=("bob.txt", TWO_SLIPS.encode()), key=U10)
    said = text(world.private(world.ann, channel))
    assert "Row 3, column 7 should be 1, not 7." in said and "Attach Files" in said


async def test_groups_by_name_are_shown_compared_and_found_wanting(world):
    await world.ann.slash(world.channel, "group show", group="U(10)")
    assert "### U(10)\nIt is isomorphic to C₄." in text(world.board())
    await world.ann.slash(world.channel, "group show", group="{1,2,3} under multiplication mod 4")
    assert "❌ Not closed: 2·2 = 0" in text(world.board())
    assert "Row 2: 2, 0, 2." in alt_text(world.board())
    await world.ann.slash(world.channel, "group compare", first="D4", second="Dic2")
    assert "order 2: 5 in the first, 1 in the second" in text(world.board())
    await world.ann.slash(world.channel, "group show", group="Z6")
    await world.tap(world.ann, world.board(), "About")
    assert "1+H = {1, 4}" in text(await pick(world, "{0, 3}"))
    assert "more than 128" in refusal(
        await world.ann.slash(world.channel, "group show", group="S9")
    )


async def test_a_title_and_a_condition_are_answered(world):
    klein = "U(10); * 1 3 7 9; 1 1 3 7 9; 3 3 1 9 7; 7 7 9 1 3; 9 9 7 3 1".replace("; ", "\n")
    await world.ann.slash(world.channel, "group complete", file=("t.txt", klein.encode()))
    assert "a group, but it is not U(10)" in text(world.board())
    assert "Row 7, column 7 should be 9, not 1." in text(world.board())
    await world.ann.slash(
        world.channel, "group complete", table="e, a, b, c; identity e; not cyclic"
    )
    assert "C₂×C₂" in text(world.board()) and "the condition “not cyclic”" in text(world.board())


async def test_an_unknown_name_is_answered_with_names_that_are_known(world):
    for command, options in [
        ("group show", {"group": "monster"}),
        ("group compare", {"first": "Z4", "second": "monster"}),
    ]:
        said = refusal(await world.ann.slash(world.channel, command, **options))
        assert "“monster” is not a group that I know" in said and "U(10)" in said
    said = refusal(await world.ann.slash(world.channel, "group show", group="Z"))
    assert "is infinite" in said and "cannot read" not in said


def test_no_conjunction_can_be_taken_for_an_element():
    maths = Notation(read("a, y, e, b, c"))
    portuguese, spanish = nearest("pt-BR"), nearest("es-ES")
    assert resolve(maths.elements([0, 1, 2]), portuguese) == "a, y, e"
    assert resolve(maths.elements([0, 1]), spanish) == "a, y"
    cells = maths.cells([Product(0, 0, 2), Product(2, 2, 2)])
    assert resolve(cells, portuguese) == "a·a = e, e·e = e"
    assert english(maths.elements(range(5), most=3)) == "a, y, … (3 more)"


def test_a_groups_rules_have_the_same_minus_as_its_table():
    assert english(note(read("Q8").notes[0])).endswith("ijk = −1.")
