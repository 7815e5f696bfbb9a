"""A message as Discord's API takes it.

It is sent by discord.py's HTTP layer, and not by its `send` and `edit`. Those accept only a view,
and build a `Message` from each answer, which together would add a fifth to the cost of a click.
"""

import io
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Self

import aiohttp
import discord

from bot.screens.screen import Screen

PRIVATE: Final = discord.MessageFlags.ephemeral.flag
SILENT: Final = discord.MessageFlags.suppress_notifications.flag
LAYOUT: Final = discord.MessageFlags.components_v2.flag
_BOUNDARY: Final = secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Outgoing:
    fields: Mapping[str, Any]
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By name."""
    screen: Screen | None = None
    """What it was made from, unless it is plain text."""

    @property
    def controls(self) -> list[dict[str, Any]]:
        """A screen's buttons and menus."""
        parts = self.fields["components"][0]["components"]
        inner = (
            one for part in parts for one in [*part.get("components", ()), part.get("accessory")]
        )
        return [one for one in inner if one and "custom_id" in one]

    def changed(self, **fields: object) -> Self:
        return replace(self, fields={**self.fields, **fields})

    def flagged(self, flag: int) -> Self:
        return self.changed(flags=self.fields.get("flags", 0) | flag)

    def pinging(self, users: Sequence[int] = (), roles: Sequence[int] = ()) -> Self:
        named = {kind: list(ids) for kind, ids in (("users", users), ("roles", roles)) if ids}
        return self.changed(allowed_mentions={"parse": [], **named})

    @property
    def body(self) -> dict[str, Any]:
        # Discord does not remember whom a message may ping, so every edit must say it again.
        return {"allowed_mentions": {"parse": []}, **self.fields}

    @property
    def uploads(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(content), name) for name, content in self.files.items()]


@dataclass(frozen=True, slots=True)
class Attaching:
    """Stands in for aiohttp's session, and sends these files along with a request's JSON.

    aiohttp's own forms are written in a dozen pieces, which doubles the cost of a call.
    """

    session: aiohttp.ClientSession
    files: Mapping[str, bytes]

    def request(self, method: str, url: str, *, data: str, headers: object, **rest: Any) -> Any:
        start = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; name="
        parts = [f'{start}"payload_json"\r\n\r\n{data}'.encode()]
        for index, (name, content) in enumerate(self.files.items()):
            head = f'{start}"files[{index}]"; filename={json.dumps(name, ensure_ascii=False)}'
            parts += [head.encode(), b"Content-Type: application/octet-stream", b"", content]
        form = b"\r\n".join([*parts, f"--{_BOUNDARY}--\r\n".encode()])
        kind = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return self.session.request(method, url, data=form, headers=kind, **rest)
