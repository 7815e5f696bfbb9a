"""The least of each of Discord's objects that discord.py will accept."""

import itertools
import time

TOKEN = "loopback.bot.token"
OTHER_TOKEN = "another.bots.token"
"""Valid too, but for an application whose bot is in no server."""
APPLICATION_ID = 900_000_000_000_000_001
APPLICATION_OF_TOKEN = {TOKEN: APPLICATION_ID, OTHER_TOKEN: APPLICATION_ID + 1}

EPHEMERAL = 64
ENTRY_POINT = 4
_ADMINISTRATOR = 8
ALL_PERMISSIONS = 2**50 - 1 - _ADMINISTRATOR

_DISCORD_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2026-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake(clock_offset=0):
    milliseconds = int((time.time() + clock_offset) * 1000) - _DISCORD_EPOCH_MS
    return milliseconds << 22 | next(_serial) % 2**22


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"Player {user_id}",
        "discriminator": "0",
        "avatar": None,
    }


def bot(application_id=APPLICATION_ID):
    return {**user(application_id), "username": "Parlour", "bot": True}


def member(user):
    return {"user": user, "roles": [], "flags": 0, "joined_at": _LONG_AGO}


def application(application_id, user_installs=False):
    return {
        "id": str(application_id),
        "name": "Parlour",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {"0": {}, "1": {}} if user_installs else {"0": {}},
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


def thread(thread_id, server_id, name):
    state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    return {
        "id": str(thread_id),
        "guild_id": str(server_id),
        "parent_id": str(server_id),
        "owner_id": str(APPLICATION_ID),
        "type": 11,
        "name": name,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": state,
    }


def server(server_id, permissions):
    """As REST gives it. Its only role is @everyone."""
    everyone = {
        "id": str(server_id),
        "name": "@everyone",
        "permissions": str(permissions),
        "position": 0,
        "colors": {"primary_color": 0},
    }
    return {"id": str(server_id), "name": "Club", "owner_id": "1", "roles": [everyone]}


def joined_server(server_id, permissions):
    """As the gateway gives it."""
    contents = {"channels": [channel(server_id)], "members": [member(bot())]}
    return {**server(server_id, permissions), **contents, "unavailable": False}


def message(message_id, channel_id, flags=0):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": bot(),
        "content": "",
        "timestamp": _LONG_AGO,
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


def interaction(interaction_id, server_id, user_id, permissions, locale):
    """What commands and clicks have in common."""
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "token": f"secret{interaction_id}",
        "version": 1,
        "guild_id": str(server_id),
        "channel": channel(server_id),
        "member": {**member(user(user_id)), "permissions": str(ALL_PERMISSIONS)},
        "app_permissions": str(permissions),
        "authorizing_integration_owners": {"0": str(server_id)},
        "context": 0,
        "locale": locale,
        "guild_locale": "en-US",
        "attachment_size_limit": 10 * 2**20,
    }


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    given = [
        {"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()
    ]
    top, *sub = name.split()
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": top, "type": 1, "options": nested}


def entry_point():
    """The command that Discord makes when a host ticks Enable Activities."""
    return {
        "id": "2",
        "application_id": str(APPLICATION_ID),
        "version": "1",
        "type": ENTRY_POINT,
        "name": "launch",
        "description": "Launch an activity",
        "handler": 2,
        "integration_types": [0],
        "contexts": [0, 1, 2],
    }


def held_command(part):
    """Discord leaves out what is empty or false, and gives permissions as a string."""
    held = {key: value for key, value in part.items() if value is not False and value != []}
    if held.get("default_member_permissions") is not None:
        held["default_member_permissions"] = str(held["default_member_permissions"])
    if "options" in held:
        held["options"] = [held_command(option) for option in held["options"]]
    return held
