"""What a failed start tells the host, and how restarts are spaced."""

import asyncio
import errno
import logging
import ssl
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.process import logins
from bot.process.running import explain_failure
from storage.peers import Claim

DAY = 86_400
PLENTY = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
_ADDRESS = SimpleNamespace(host="127.0.0.1", port=1, ssl=True, is_ssl=True)


def http(status, code=0):
    answer = SimpleNamespace(status=status, reason="")
    return discord.HTTPException(answer, {"code": code, "message": "No"})


def closed(code):
    return discord.ConnectionClosed(SimpleNamespace(), shard_id=0, code=code)


def no_gateway(cause):
    error = discord.GatewayNotFound()
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (http(400, 50240), "docs/setup.md"),
        (http(403, 50001), "docs/setup.md"),
        (http(404), "docs/setup.md"),
        (http(401), "Reset Token"),
        (http(403), "another network"),
        (http(403, 40333), "another network"),
        (http(429), "wait an hour"),
        (no_gateway(http(401)), "Reset Token"),
        (closed(4004), "Reset Token"),
        (closed(4011), "PARLOUR_SHARDS"),
        (closed(4012), "Upgrade"),
        (discord.PrivilegedIntentsRequired(0), "Upgrade"),
        (
            aiohttp.ClientConnectorCertificateError(_ADDRESS, ssl.SSLCertVerificationError()),
            "Install Certificates.command",
        ),
        (aiohttp.ClientConnectorSSLError(_ADDRESS, ssl.SSLError()), "proxy"),
        (aiohttp.ClientConnectorError(_ADDRESS, OSError(-2, "Name not known")), "DNS"),
        (OSError(errno.EMFILE, "Too many open files"), "Too many open files"),
        (PermissionError(errno.EACCES, "Permission denied", "/data/cache"), "/data/cache"),
    ],
)
def test_what_a_retry_cannot_cure_gets_other_advice(error, advice):
    line = explain_failure(error)
    assert advice in line and "try again" not in line.lower() and "\n" not in line


@pytest.mark.parametrize(
    "error",
    [
        http(500),
        http(408),
        no_gateway(http(502)),
        TimeoutError(),
        ConnectionResetError(),
        aiohttp.ServerDisconnectedError(),
    ],
)
def test_a_passing_fault_is_worth_a_retry(error):
    assert "Try again" in explain_failure(error)


@pytest.fixture
def machine(tmp_path, monkeypatch, caplog):
    """A clock that moves only when a login waits. `start` returns how long that was."""
    caplog.set_level(logging.ERROR)

    async def sleep(seconds):
        machine.now += seconds

    def start(shards=1, claim=None, data_dir=tmp_path, **limit):
        began = machine.now
        asyncio.run(logins.wait_to_log_in(data_dir, claim or Claim(), shards, PLENTY | limit))
        return machine.now - began

    machine = SimpleNamespace(now=1e9, start=start)
    monkeypatch.setattr(logins, "time", SimpleNamespace(time=lambda: machine.now))
    monkeypatch.setattr(logins, "asyncio", SimpleNamespace(sleep=sleep))
    return machine


def test_the_gap_doubles_after_five_starts_up_to_two_minutes(machine):
    assert [machine.start() for _ in range(13)] == [0] * 5 + [2, 4, 8, 16, 32, 64, 120, 120]
    machine.now += 100
    assert machine.start() == 20
    machine.now += DAY
    assert [machine.start() for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_day_of_instant_restarts_stays_under_discords_limit(machine, shards):
    end, count = machine.now + DAY, 0
    while machine.now < end and count < 1000:
        machine.start(shards)
        count += shards
    assert count < 1000


def test_a_clock_put_back_does_not_lengthen_the_wait(machine):
    for _ in range(5):
        machine.start()
    machine.now -= 3 * DAY
    assert machine.start() == 2


def test_processes_that_share_a_folder_do_not_delay_each_other(machine):
    assert not any(machine.start(claim=Claim(8, (shard,))) for shard in range(8))


def test_without_a_record_discords_own_count_still_saves_the_token(machine, tmp_path):
    (tmp_path / "logins-0.txt").write_bytes(b"\xff\0")
    assert machine.start(remaining=51, reset_after=60_000) == 0
    unwritable = tmp_path / "logins-0.txt"
    assert machine.start(data_dir=unwritable, remaining=50, reset_after=60_000) == 60
