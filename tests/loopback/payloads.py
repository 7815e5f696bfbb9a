"""The least of each of Discord's objects that discord.py will accept."""

import itertools
import time

APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 64
ALL_PERMISSIONS = str(2**50 - 1)

_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"Player {user_id}",
        "discriminator": "0",
        "avatar": None,
    }


BOT = {**user(APPLICATION_ID), "username": "Parlour", "bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Parlour",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def channel(server_id):
    """A server has one channel, with the same id."""
    return {
        "id": str(server_id),
        "guild_id": str(server_id),
        "type": 0,
        "name": "games",
        "position": 0,
        "permission_overwrites": [],
    }


def server(server_id):
    return {
        "id": str(server_id),
        "name": "Club",
        "unavailable": False,
        "channels": [channel(server_id)],
    }


def message(channel_id, flags=0):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": BOT,
        "content": "",
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
        "pinned": False,
        "type": 0,
        "flags": flags,
    }


def interaction(kind, server_id, user_id, data, clicked=None):
    interaction_id = snowflake()
    member = {"user": user(user_id), "roles": [], "flags": 0, "permissions": ALL_PERMISSIONS}
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"secret{interaction_id}",
        "version": 1,
        "guild_id": str(server_id),
        "channel": channel(server_id),
        "member": member,
        "app_permissions": ALL_PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        "data": data,
        **({"message": clicked} if clicked else {}),
    }


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    given = [
        {"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()
    ]
    top, *sub = name.split()
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": top, "type": 1, "options": nested}
