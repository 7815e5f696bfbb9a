"""`readers_can_see`, against discord.py's own permissions for every possible member."""

from itertools import combinations
from random import Random

import discord

from cogs.common.audience import readers_can_see
from tests.loopback import payloads

SERVER, ROLES, MEMBERS, CHANNELS = 1000, (11, 12, 13, 14), (21, 22), (31, 32)
VIEW = discord.Permissions(view_channel=True).value


def random_server(rng):
    state = discord.Client(intents=discord.Intents(guilds=True))._connection
    state.user = discord.ClientUser(state=state, data=payloads.bot())
    data = payloads.joined_server(SERVER, VIEW * (rng.random() < 0.7))
    data["roles"] += [
        data["roles"][0] | {"id": str(one), "permissions": str(VIEW * (rng.random() < 0.3))}
        for one in ROLES
    ]
    data["channels"] = [
        payloads.channel(one) | {"permission_overwrites": list(random_overwrites(rng))}
        for one in CHANNELS
    ]
    return discord.Guild(data=data, state=state)


def random_overwrites(rng):
    for target in (SERVER, *ROLES, *MEMBERS):
        if rng.random() < 0.3:
            allow, deny = rng.choice([(VIEW, 0), (0, VIEW)])
            yield {"id": target, "type": int(target in MEMBERS), "allow": allow, "deny": deny}


def everyone_possible(server):
    for user_id in (*MEMBERS, 99):
        for held in (one for size in range(5) for one in combinations(ROLES, size)):
            data = payloads.member(payloads.user(user_id)) | {"roles": held}
            yield discord.Member(data=data, guild=server, state=server._state)


def test_it_agrees_with_trying_every_set_of_roles():
    rng, answers = Random(0), []
    for _ in range(400):
        server = random_server(rng)
        first, second = map(server.get_channel, CHANNELS)
        sees = [
            (first.permissions_for(one).view_channel, second.permissions_for(one).view_channel)
            for one in everyone_possible(server)
        ]
        answers.append((True, False) not in sees)
        assert readers_can_see(server, *CHANNELS) == answers[-1]
        assert readers_can_see(server, None, second.id) == all(may for _, may in sees)
    assert 40 < sum(answers) < 360


def test_an_age_restricted_channel_is_seen_only_from_another():
    server = random_server(Random(0))
    first, second = map(server.get_channel, CHANNELS)
    second._overwrites, second.nsfw = first._overwrites, True
    assert readers_can_see(server, second.id, first.id)
    assert not readers_can_see(server, first.id, second.id)
