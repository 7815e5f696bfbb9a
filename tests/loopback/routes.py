"""What each REST call does, once it has got past the faults and the rate limits."""

from tests.loopback import payloads
from tests.loopback.calls import Rejection
from tests.loopback.payloads import EPHEMERAL


def answer(discord, call):
    """The body of the response, or None for a 204."""
    if call.files:
        discord.servers.require_permission("attach_files")
    match call.path.split("/"):
        case ["interactions", interaction_id, token, "callback"]:
            receipt = discord.interactions.answer(interaction_id, token, call.body)
            return receipt if "with_response" in call.query else None
        case ["webhooks", _, token, *rest]:
            return _webhook(discord, call, discord.interactions.answered(token), rest)
        case path:
            return _as_bot(discord, call, path)


def _webhook(discord, call, interaction, rest):
    match call.method, rest:
        case "POST", []:
            return discord.interactions.follow_up(interaction, call.body)
        case _, ["messages", "@original"]:
            return _message(discord, call, interaction.message_id)
        case _, ["messages", message_id]:
            return _message(discord, call, message_id)
    raise Rejection(404, message="Not Found")


def _as_bot(discord, call, path):
    application_id = payloads.APPLICATION_OF_TOKEN.get(call.bot_token)
    if application_id is None:
        raise Rejection(401, message="Unauthorized")
    match call.method, path:
        case _, ["channels", channel_id, *rest]:
            discord.servers.require_channel(application_id, int(channel_id))
            return _channel(discord, call, int(channel_id), rest)
        case "GET", ["guilds", server_id, *rest]:
            discord.servers.require_member(application_id, int(server_id))
            return _server(discord, int(server_id), rest)
        case "GET", ["users", "@me"]:
            return payloads.bot(application_id)
        case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
            return payloads.application(application_id, discord.user_installs)
        case "GET", ["gateway", "bot"]:
            gateway = discord.gateway
            limit = {
                "total": 1000,
                "remaining": 1000 - len(gateway.identifies),
                "reset_after": 0,
                "max_concurrency": gateway.max_concurrency,
            }
            return {"url": gateway.url, "shards": gateway.shard_count, "session_start_limit": limit}
        case "PUT", ["applications", _, "commands"]:
            return _overwrite_commands(discord, application_id, call.body)
        case "GET", ["applications", _, "commands"]:
            return [one for one in discord.commands if one["application_id"] == str(application_id)]
    raise Rejection(404, message="Not Found")


def _overwrite_commands(discord, application_id, commands):
    def has_entry_point(listed):
        return any(one.get("type") == payloads.ENTRY_POINT for one in listed)

    for_users = any(1 in (one.get("integration_types") or ()) for one in commands)
    if for_users and not discord.user_installs:
        raise Rejection(400, 50035, "Invalid Form Body")
    if has_entry_point(discord.commands) and not has_entry_point(commands):
        raise Rejection(400, 50240, "You cannot remove this app's Entry Point command")
    held = {"id": "1", "application_id": str(application_id), "version": "1"}
    discord.commands = [held | payloads.held_command(command) for command in commands]
    return discord.commands


def _channel(discord, call, channel_id, rest):
    servers = discord.servers
    match call.method, rest:
        case "GET", []:
            return servers.channel(channel_id)
        case "POST", ["threads"]:
            return servers.start_thread(channel_id, payloads.snowflake(), call.body["name"])
        case "POST", ["messages", message_id, "threads"]:
            discord.messages.find(message_id)
            return servers.start_thread(channel_id, int(message_id), call.body["name"])
        case "GET", ["messages"]:
            if not servers.permissions.read_message_history:
                return []
            after, limit = int(call.query["after"]), int(call.query["limit"])
            return discord.messages.history(channel_id, after, limit)
        case "POST", ["messages"]:
            in_thread = channel_id in servers.threads
            servers.require_permission("send_messages_in_threads" if in_thread else "send_messages")
            message = discord.messages.post(channel_id, call.body)
            for reader in discord.messages.readers.get(servers.server_of(channel_id), ()):
                reader(message)
            return message
        case _, ["messages", message_id]:
            if discord.messages.find(message_id)["flags"] & EPHEMERAL:
                raise Rejection(404, 10008, "Unknown Message")
            return _message(discord, call, message_id)
    raise Rejection(404, message="Not Found")


def _server(discord, server_id, rest):
    server = payloads.server(server_id, discord.servers.permissions.value)
    match rest:
        case []:
            return server
        case ["roles"]:
            return server["roles"]
        case ["channels"]:
            return [payloads.channel(server_id)]
        case ["members", user_id]:
            ours = int(user_id) == payloads.APPLICATION_ID
            return payloads.member(payloads.bot() if ours else payloads.user(user_id))
    raise Rejection(404, message="Not Found")


def _message(discord, call, message_id):
    message = discord.messages.find(message_id)
    if call.method == "DELETE":
        return discord.messages.delete(message_id)
    if call.method == "PATCH":
        if message_id in discord.messages.old:
            discord.limits.admit_old_edit(message["channel_id"])
        discord.messages.edit(message_id, call.body)
    return message
