"""Journeys through the question about unread lines, and through groups' names."""

import pytest

from bot.words.languages import spoken
from bot.words.text import resolve
from cogs.groups import names
from tests.cogs.test_groups import complete, rows_shown
from tests.journeys import MENU, alt_text, labels, parts, text

OPEN = "* e a b c; e e a b c; a a e ? ?; b b ? ? ?; c c ? ? ?"


async def choose(world, *wanted):
    for label in wanted:
        message = world.private(world.ann)
        (menu, value), *_ = (
            (menu, option["value"])
            for menu in parts(message, MENU)
            for option in menu["options"]
            if option["label"] == label
        )
        await world.pick(world.ann, message, menu["custom_id"], value)


async def test_no_count_is_given_until_the_line_is_skipped(world):
    await complete(world, table=f"{OPEN}; b tiene orden 4")
    question = world.private(world.ann)
    assert "“b tiene orden 4”" in text(question) and "completion" not in text(question)
    assert labels(question) == ["Add a condition", "Skip it", "Edit"] and not world.public()
    await world.restart()
    await world.tap(world.ann, question, "Skip it")
    assert "2 completions" in text(world.board())
    assert "skipped “b tiene orden 4”" in text(world.board())
    await world.tap(world.bob, world.board(), "Explain")
    assert "Why" in text(world.private(world.bob))


@pytest.mark.postgres_too
async def test_a_condition_from_the_menus_outlives_a_restart_and_holds_on_every_page(world):
    await complete(world, table=f"{OPEN}; b tiene orden 4")
    await world.tap(world.ann, world.private(world.ann), "Add a condition")
    await choose(world, "The group is not abelian")
    await world.tap(world.ann, world.private(world.ann), "Back")
    await choose(world, "An element's order…", "b")
    await world.restart()
    await choose(world, "4")
    assert "b has order 4" in text(world.private(world.ann))
    await world.tap(world.ann, world.private(world.ann), "Complete")
    assert rows_shown(world.board())[2] == "b c a e"
    await world.restart()
    await world.tap(world.ann, world.board(), "About")
    assert "C₄" in text(world.private(world.ann))


@pytest.mark.parametrize(
    ("table", "picks", "expected"),
    [
        ("{e, a, b}", ["The identity is…", "b"], "e: a, b, e"),
        (OPEN, ["An element's inverse…", "b", "c"], "C₄"),
        (OPEN, ["The group is not cyclic", "The group is abelian"], "C₂×C₂"),
        (OPEN, ["The group is cyclic"], "C₄"),
        ("{1, 3, 7, 9}", ["Multiplication modulo…", "10"], "3: 3, 9, 1, 7"),
        ("{1, 5}", ["Multiplication modulo…", "24"], "5: 5, 1"),
        ("{0, 1, …, 29}", ["The identity is…", "29", "Addition modulo…", "30"], "cannot"),
    ],
)
async def test_each_kind_of_condition(world, table, picks, expected):
    await complete(world, table=f"{table}; algo más")
    await world.tap(world.ann, world.private(world.ann), "Add a condition")
    await choose(world, *picks)
    await world.tap(world.ann, world.private(world.ann), "Complete")
    answer = world.board()
    assert expected in text(answer) + alt_text(answer)
    assert expected == "cannot" or "exactly one" in text(answer)


async def test_a_table_that_settles_the_answer_is_not_asked_about(world):
    await complete(world, table="Tabla de Z3; * e a b; e e a b; a a ? ?; b b ? ?")
    assert "exactly one" in text(world.board()) and "“Tabla de Z3”" in text(world.board())


async def test_a_compared_table_is_not_said_to_have_several_completions(world):
    await world.ann.slash(world.channel, "group compare", first="Z4", second=f"{OPEN}; zyklisch")
    assert "“zyklisch”" in text(world.private(world.ann))


async def test_groups_are_suggested_and_understood_by_name(world):
    async def suggested(typed, command="group show", option="group"):
        return await world.ann.autocomplete(world.channel, command, option, typed)

    assert [one["value"] for one in await suggested("dihed 8")] == ["D4", "D8"]
    assert (await suggested("z4", "group compare", "second"))[0]["value"] == "Z4"
    assert {"V4", "Q8", "S3"} <= {one["value"] for one in (await suggested(""))[:10]}
    assert await suggested("Z2 x Z2") == await suggested("Z2^3") == []
    # Each of these names a group that is not on the list, and Enter would send another instead.
    for symbol in ("M16", "D2", "S6", "A6"):
        assert await suggested(symbol) == []
    (units,) = await suggested("units 10")
    await world.ann.slash(world.channel, "group show", group=units["name"])
    assert "U(10)" in text(world.board())
    await world.ann.slash(world.channel, "group compare", first="units modulo 8", second="V4")
    assert "Yes" in text(world.board())


def test_every_name_stands_for_one_group_in_every_language():
    for language in spoken().values():
        for symbol, name in names._names().items():
            assert names.as_symbol(resolve(name, language).upper()) == symbol
