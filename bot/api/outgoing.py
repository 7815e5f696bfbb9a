"""A message as Discord's API takes it.

It is sent by discord.py's HTTP layer, and not by its `send` and `edit`. Those accept only a view,
and build a `Message` from each answer, which together would add a fifth to the cost of a click.
"""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Self

import discord
from discord.http import MultipartParameters

from bot.screens.screen import Screen

PRIVATE: Final = discord.MessageFlags.ephemeral.flag
SILENT: Final = discord.MessageFlags.suppress_notifications.flag
LAYOUT: Final = discord.MessageFlags.components_v2.flag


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

    def request(self, answer_type: int | None = None) -> MultipartParameters:
        """The body of a call that sends it, or with `answer_type` of an interaction's answer."""
        # Discord does not remember whom a message may ping, so every edit must say it again.
        body = {"allowed_mentions": {"parse": []}, **self.fields}
        if answer_type:
            body = {"type": answer_type, "data": body}
        if not self.files:
            return MultipartParameters(body, None, None)
        parts: list[dict[str, Any]] = [{"name": "payload_json", "value": json.dumps(body)}]
        for index, (name, content) in enumerate(self.files.items()):
            part = {"name": f"files[{index}]", "filename": name, "value": content}
            parts.append(part | {"content_type": "application/octet-stream"})
        files = [discord.File(io.BytesIO(content), name) for name, content in self.files.items()]
        return MultipartParameters(None, parts, files)
