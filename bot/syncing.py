"""Telling Discord about our slash commands, but only when they have changed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = (
    "name",
    "description",
    "type",
    "required",
    "autocomplete",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "value",
    "nsfw",
    "contexts",
    "integration_types",
)


async def sync_commands(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    assert client.application_id is not None
    held = await client.http.get_global_commands(client.application_id)
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    if _by_name(held) != _by_name(ours):
        await tree.sync()
        log.info("Synced %d commands", len(ours))


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(part: Mapping[str, Any]) -> dict[str, object]:
    """A command, option or choice without the ids that Discord adds or the defaults it drops."""
    essence = {key: part[key] for key in _COMPARED if _is_set(part.get(key))}
    if (permissions := part.get("default_member_permissions")) is not None:
        essence["permissions"] = int(permissions)
    for key in ("options", "choices"):
        essence[key] = [_essence(inner) for inner in part.get(key) or ()]
    return essence


def _is_set(value: object) -> bool:
    return value is not False and value not in (None, [])
