"""Studying for the opening book, with two processes on one database."""

from concurrent.futures import Future
from functools import partial
from types import SimpleNamespace

from cogs.othello import studying
from storage.store import Store
from storage.tables import othello


async def test_a_game_is_studied_by_one_process_and_the_next_by_whichever_is_free(
    tmp_path, postgres_url, monkeypatch
):
    def finished(result=None):
        future = Future()
        future.set_result(result)
        return future

    studied = []
    monkeypatch.setattr(studying, "start_warming", finished)
    monkeypatch.setattr(studying.book, "study", lambda moves, _: studied.append(moves))
    stores = [await Store.open(tmp_path, postgres_url) for _ in range(2)]
    idle = partial(SimpleNamespace, is_idle=True, leave_running=lambda job: finished(job()))
    workers = [SimpleNamespace(idle=idle()) for _ in stores]
    first, second = map(studying.BookStudy, stores, workers)
    try:
        for move in ("f5", "d3"):
            await stores[0].write(othello.add_to_backlog, [move], urgent=False)
        await first.carry_on()
        await second.carry_on()
        assert studied == [("f5",)]
        workers[0].idle.is_idle = False
        await first.carry_on()
        await second.carry_on()
        assert studied == [("f5",), ("d3",)]
    finally:
        for store in stores:
            await store.close()
