"""Simcord's preview page, adapted so that games can be played on it.

Simcord's own page refuses a click while the bot is busy, or if anything has changed since the page
was drawn. This module overrides private methods and patches the page's scripts, which is why
simcord's version is pinned exactly.
"""

import asyncio
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import simcord
from aiohttp import web
from cachetools import LRUCache
from simcord.preview._server import PreviewServer

_REVISIONS_KEPT = 200

_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}
_EDITS = (
    # A reloaded tab asks for the person and the channel that it had.
    (
        "/app.js",
        '"/api/pages", "POST", {}',
        '"/api/pages", "POST", JSON.parse(sessionStorage.tab ?? "{}")',
    ),
    ("/timeline.js", "if (!target) return;", "return target && bringIntoView(target);"),
    # Suggestions are asked for as soon as an option is chosen, as on Discord.
    (
        "/commands.js",
        'const current = String(field.value || "");',
        "const current = field.value; if (!current) queryAutocomplete(option, current);",
    ),
    (
        "/commands.js",
        '"No options match"',
        'autocomplete.state === "loading" || !(owner.value || heading.startsWith("OPTIONS"))'
        ' ? "Loading options" : "No options match"',
    ),
)
"""Patches to simcord's scripts, each as the file, the old text and the new text."""


class LivePreview(simcord.Preview):
    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        people: list[simcord.MemberActor],
        port: int | None,
        address_file: Path,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self, port, address_file)
        self._first_channel = channel
        self._one_at_a_time = asyncio.Lock()
        self._calls_shown = 0
        self._controls: LRUCache[tuple[str, int], dict[str, str]] = LRUCache(_REVISIONS_KEPT)
        """The component id behind each control, by tab and by the revision that it was sent."""

    async def pass_time(self, seconds: float) -> None:
        """Move the simulator's clock on, and show what the bot does by itself meanwhile."""
        async with self._one_at_a_time:
            try:
                await self.env.advance_time(seconds)
            finally:
                self._show_changes()

    async def catch_up(self) -> None:
        """Wait for the running action to end, because a tab's pictures are missing until then."""
        async with self._one_at_a_time:
            self._show_changes()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            tab = self._get_page(context_id)
            if isinstance(body, Mapping):
                if body.get("kind") == "viewer" and "channel_id" in body:
                    tab.channel_id = self._channel_with(body["channel_id"]).id
                if body.get("cancelled") == tab.modal_handle:
                    tab.modal = tab.modal_handle = None
            # Simcord has one channel for all tabs, and runs commands there.
            self.channel = self._channel_with(tab.channel_id)
            before = set(tab.snapshot["timeline"])
            try:
                return await super()._action(context_id, self._up_to_date(tab, body))
            finally:
                new = [one for one in tab.snapshot["timeline"] if one not in before]
                if new and body.get("kind") in ("click", "select", "modal_submit", "run_command"):
                    tab.target_id = int(new[-1])  # The page scrolls to the answer.
                self._show_changes()

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        """Open a tab at the newest message of the channel whose id is `target_id`."""
        self.channel = self._channel_with(target_id)
        viewer = self._viewer(viewer_id or self.viewers[0].id)
        return super()._open_page(viewer.id, self._initial_target(viewer, self.channel.id))

    def _channels(self) -> list[simcord.ChannelHandle]:
        """The server's channels, each followed by its threads."""
        assert self.channel.guild is not None
        channels = self.channel.guild.channels.values()
        return [one for channel in channels for one in (channel, *channel.threads)]

    def _channel_with(self, channel_id: object) -> simcord.ChannelHandle:
        """The channel with this id, or else the first channel, since a restart loses threads."""
        found = (one for one in self._channels() if str(one.id) == str(channel_id))
        return next(found, self._first_channel)

    def _show_changes(self) -> None:
        """Refresh every tab, if the bot has called Discord since the last refresh."""
        calls = len(self.env.http_requests)
        if calls != self._calls_shown:
            self._calls_shown = calls
            self._publish_message_pages()

    def _publish(self, page: Any, **reason: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **reason)
        page.snapshot["channels"] = [
            {"id": str(one.id), "name": f"{'↳' if one.is_thread else '#'} {one.name}"}
            for one in self._channels()
        ]
        self._controls[page.id, page.revision] = dict(_controls_in(page.snapshot["messages"]))

    def _up_to_date(self, tab: Any, body: Any) -> Any:
        """Rewrite an action from a stale tab so that it applies to the latest revision.

        The page identifies a control by its position, which may have changed. So a click is matched
        by the component id that the person saw. As on Discord, it is refused only if that id is
        gone.
        """
        if not isinstance(body, Mapping) or not isinstance(body.get("published_revision"), int):
            return body
        current = {**body, "published_revision": tab.revision}
        if body.get("kind") not in ("click", "select"):
            return current
        then = self._controls.get((tab.id, body["published_revision"]), {})
        tapped = then.get(str(body.get("control_key")))
        for key, custom_id in _controls_in(tab.snapshot["messages"].get(body.get("target_id"))):
            if custom_id == tapped:
                return current | {"control_key": key}
        return body


def _controls_in(part: object) -> Iterator[tuple[str, str]]:
    """The page's key and the component id of each button and menu in part of a snapshot."""
    if isinstance(part, dict):
        if "control_key" in part and "custom_id" in part:
            yield part["control_key"], part["custom_id"]
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _controls_in(child)


class _Server(PreviewServer):
    def __init__(self, preview: LivePreview, port: int | None, address_file: Path) -> None:
        super().__init__(preview, port or 0)
        self._address_file = address_file
        self._catch_up = preview.catch_up

    async def start(self) -> None:
        """Listen at the last run's address if it is free, so that open tabs can carry on."""
        self._address_file.touch(mode=0o600)  # Whoever knows the address can play.
        last = urlsplit(self._address_file.read_text("utf-8"))
        self.preview.capability = last.fragment or self.preview.capability
        asked_for = self._requested_port
        self._requested_port = asked_for or last.port or 0
        try:
            await super().start()
        except simcord.SetupError:
            await self.close()
            self._requested_port = asked_for
            await super().start()
        self._address_file.write_text(self.preview.url, "utf-8")

    async def _state(self, request: web.Request) -> Any:
        await self._catch_up()
        return await super()._state(request)

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for path, old, new in _EDITS:
            if request.path == path:
                response.text = str(response.text).replace(old, new)
        if name := _ADDITIONS.get(request.path):
            response.text = (
                f"{response.text}\n{files(__package__).joinpath(name).read_text('utf-8')}"
            )
        return response
