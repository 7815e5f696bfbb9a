"""Studying for the opening book, with two processes on one database."""

from types import SimpleNamespace

from cogs.othello import studying
from storage.store import Store
from storage.tables import othello


async def test_a_game_is_studied_by_one_process_and_the_next_by_any(
    tmp_path, postgres_url, monkeypatch
):
    async def while_the_other_tries(job):
        await studying.study_for_book(stores[1], idle(run_when_idle=at_once))
        return job()

    async def at_once(job):
        return job()

    studied, idle = [], SimpleNamespace
    monkeypatch.setattr(studying, "start_warming", lambda _: SimpleNamespace(done=lambda: True))
    monkeypatch.setattr(studying.book, "study", lambda moves, _: studied.append(moves))
    stores = [await Store.open(tmp_path, postgres_url) for _ in range(2)]
    try:
        for move in ("f5", "d3"):
            await stores[0].write(othello.add_to_backlog, [move], urgent=False)
        await studying.study_for_book(stores[0], idle(run_when_idle=while_the_other_tries))
        assert studied == [("f5",)]
        await studying.study_for_book(stores[1], idle(run_when_idle=at_once))
        assert studied == [("f5",), ("d3",)]
    finally:
        for store in stores:
            await store.close()
