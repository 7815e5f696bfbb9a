"""Prometheus metrics and a health check, served only if the host sets a port."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.workers import Workers
from storage.errors import CannotSave


class Metrics(logging.Handler):
    """Serves the metrics. It is also a log handler, so that it counts every logged error."""

    def __init__(self, workers: Workers) -> None:
        super().__init__(logging.ERROR)
        registry = self._registry = CollectorRegistry()
        self._server: web.AppRunner | None = None
        ProcessCollector(registry=registry)
        self.acknowledged = Histogram(
            "parlour_acknowledge_seconds",
            "From receiving an interaction to Discord accepting our first answer.",
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 3),
            registry=registry,
        )
        self.turned_away = Counter("parlour_busy", "Requests refused as busy.", registry=registry)
        self._errors = Counter("parlour_errors", "Errors logged.", registry=registry)
        self._live = Gauge("parlour_live_games", "Lobbies and unended games.", registry=registry)
        self._queue = Gauge(
            "parlour_thinking_queue", "Jobs running or waiting.", ["lane"], registry=registry
        )
        self._workers = workers

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()

    async def serve(
        self,
        host: str,
        port: int,
        live_games: Callable[[], Awaitable[int]],
        trouble: Callable[[], str | None],
    ) -> None:
        async def metrics(_: web.Request) -> web.Response:
            with suppress(CannotSave):  # The other figures matter most when the database is away.
                self._live.set(await live_games())
            for name, lane in self._workers.lanes.items():
                self._queue.labels(name).set(lane.jobs)
            body = generate_latest(self._registry)
            return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

        async def health(_: web.Request) -> web.Response:
            problem = trouble()
            return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

        app = web.Application()
        app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
        self._server = web.AppRunner(app, access_log=None)
        await self._server.setup()
        await web.TCPSite(self._server, host, port).start()
        logging.getLogger().addHandler(self)

    async def stop(self) -> None:
        logging.getLogger().removeHandler(self)
        if self._server:
            await self._server.cleanup()
