"""Who can reach which table."""

import asyncio
import time

from bot.workers import Workers
from bot.workers.limits import PersonLimit
from cogs.groups.jobs import TutorJobs
from cogs.groups.pages import Address, PageKind
from cogs.groups.tutor.lookup import look_up
from engines.groups.options import Labels
from tests.journeys import ids, refusal

SECRET = "e secret; secret ?"


def in_form(result):
    return result.modal["components"][0]["component"].get("value")


async def click(world, person, message, component_id):
    result = world.send_click(person, message, component_id)
    await world.env.settle()
    return result


async def test_only_its_owner_reaches_a_private_table_a_refused_one_or_an_entry(world):
    await world.ann.slash(world.channel, "group complete", table=SECRET, private=True)
    await world.ann.slash(world.channel, "group complete", table="* e secret; e e zzz")
    await world.ann.slash(world.channel, "group complete", order=3)
    await world.bob.slash(world.channel, "group complete", table="e a; a e")
    newest = world.board()
    for table_id in (1, 2, 3):
        for action in (
            "edit:{}",
            "open:{}:export:0:0",
            "enter:{}:complete",
            "skip:{}:",
            "pick:{}:",
            "edit-key:{}",
            "cosets:{}:0:0:0",
        ):
            result = await click(world, world.bob, newest, f"group:{action.format(table_id)}")
            assert result.modal is None and "no longer have" in refusal(result)
        assert (await click(world, world.ann, newest, f"group:edit:{table_id}")).modal


async def test_an_old_button_reaches_no_new_table_after_the_database_is_lost(world):
    await world.ann.slash(world.channel, "group complete", table="e a; a ?")
    old = world.board()
    world.data_dir /= "afresh"
    world.data_dir.mkdir()
    await world.restart()
    await world.bob.slash(world.channel, "group complete", table=SECRET)
    assert ids(old) == ids(world.board())
    for person in (world.ann, world.bob):
        assert "no longer have" in refusal(await world.tap(person, old, "Export"))
    assert in_form(await world.tap(world.ann, world.board(), "Edit")) == SECRET


async def test_one_persons_hard_table_holds_up_nobodys_easy_one():
    workers = Workers()
    solver = TutorJobs(workers.solve, PersonLimit(99, "", time.time))

    async def ask(person, *job):
        with solver.turn_of(person, is_new=True):
            return await solver.run(*job)

    hard = [asyncio.create_task(ask(person, time.sleep, 600)) for person in (1, 2)]
    await asyncio.sleep(0)
    try:
        page = await ask(3, look_up, "e a b; a ? ?; b ? ?", Labels.AUTO, Address(PageKind.EXPLAIN))
        assert page.illustrations and not any(job.done() for job in hard)
    finally:
        workers.close()
        await asyncio.gather(*hard, return_exceptions=True)
