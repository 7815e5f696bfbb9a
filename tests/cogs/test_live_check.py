"""`parlour doctor --live`, against the loopback Discord."""

from functools import partial

import discord
import pytest
import typer

from bot.screens.screen import Button, Picture, row, screen
from cli import live_check
from cli.doctor import channel_id
from tests.loopback import payloads
from tests.loopback.messages import components
from tests.loopback.process import BotProcess
from tests.loopback.server import OTHER_TOKEN, TOKEN, LoopbackDiscord

pytestmark = pytest.mark.slow

CHANNEL = 1000
TRIED = ["Welcome", "Set-up", "Lobby", "Lobby, a game's menu", "Daily post", "Hearts, brain"]
DRAWN = [
    "Hearts, board",
    "Hearts, hand",
    "Hearts, review",
    "Othello, review",
    "Noughts and crosses, brain",
    "Ultimate, first lesson",
    "Othello, puzzle",
    "Hearts, solution",
    "Group table, keypad",
    "Tournament, final standings",
]
SCREENS = {
    "Words": screen("Hello, <@7>", row(Button("Resign", "game:resign:1"))),
    "Board": screen(Picture(partial(bytes, b"not really a picture"), (), "A board", "In text")),
}


@pytest.fixture
async def loopback(monkeypatch):
    async with LoopbackDiscord() as server:
        server.limits.enforced = False
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        yield server


@pytest.fixture
def check(loopback, monkeypatch):
    """Runs the check on two small screens, and gives what passed and what failed, by name."""

    async def samples():
        return SCREENS

    async def run(token=TOKEN, channel=CHANNEL):
        passed, failed = {}, {}

        def report(name, finding, *, healthy):
            (passed if healthy else failed)[name] = finding

        await live_check.check_live(token, channel, report)
        return passed, failed

    monkeypatch.setattr(live_check, "samples", samples)
    return run


@pytest.mark.usefixtures("worker_processes")  # The samples' puzzles need the engines compiled.
async def test_every_sample_is_posted_edited_and_deleted_beside_a_running_bot(loopback, tmp_path):
    async with BotProcess(loopback, tmp_path / "data") as bot:
        await bot.connected()
        async with BotProcess(loopback, tmp_path / "data", "doctor", "--live", "1000") as doctor:
            assert await doctor.exit_code() == 0, doctor.output
    posts = loopback.called("POST channels")
    assert len(posts) == doctor.output.count("posted, edited and deleted") >= 50
    assert sum(bool(post.files) for post in posts) >= 20
    for name in TRIED:
        assert f"ok   {name}: posted, edited and deleted" in doctor.output
    for name in DRAWN:
        assert f"ok   {name}: posted, edited and deleted, with pictures" in doctor.output
    assert all(line.startswith("ok") for line in doctor.output.splitlines())
    assert not loopback.messages and len(loopback.gateway.identifies) == 1


async def test_a_refused_token_fails_the_command_and_no_data_is_made(loopback, tmp_path):
    command = tmp_path / "data", "doctor", "--live", "1000"
    async with BotProcess(loopback, *command, DISCORD_TOKEN="no.such.token") as doctor:
        assert await doctor.exit_code() == 1
    assert "FAIL Login" in doctor.output and "no.such.token" not in doctor.output
    assert not list(tmp_path.iterdir())


async def test_samples_mention_nobody_and_their_buttons_reach_no_game(loopback, check):
    passed, failed = await check()
    assert not failed and passed["Board"].endswith("with pictures")
    writes = loopback.called("(POST|PATCH) channels")
    assert [bool(call.files) for call in writes] == [False, False, True, False, True]
    assert all(call.body["allowed_mentions"]["parse"] == [] for call in writes)
    ids = {part.get("custom_id") for call in writes for part in components(call.body)}
    assert ids == {None, "_ame:resign:1"}


async def test_a_refused_upload_is_explained_and_its_text_is_tried(loopback, check):
    loopback.faults.refuse_uploads()
    passed, failed = await check()
    assert list(failed) == ["Board"] and "Board, as text" in passed
    assert "uploads has been limited" in failed["Board"] and "400001" in failed["Board"]


async def test_missing_permissions_are_named_and_refused_posts_are_not_repeated(loopback, check):
    loopback.servers.permissions.update(send_messages=False)
    _, failed = await check()
    assert failed["Permissions"].startswith("missing Send Messages.")
    assert len(loopback.called("POST channels")) == 1


@pytest.mark.parametrize(
    ("kind", "permission", "label"),
    [
        ({"type": 0}, "attach_files", "Attach Files"),
        ({"type": 0}, "create_public_threads", "Create Public Threads"),
        ({"type": 2, "bitrate": 64000, "user_limit": 0}, "connect", "Connect"),
    ],
)
async def test_a_channels_own_overwrite_is_seen(check, monkeypatch, kind, permission, label):
    denied = discord.Permissions(**{permission: True}).value
    overwrite = {"id": str(CHANNEL), "type": 0, "allow": "0", "deny": str(denied)}
    channel = payloads.channel(CHANNEL) | kind | {"permission_overwrites": [overwrite]}
    monkeypatch.setattr(payloads, "channel", lambda _: channel)
    assert (await check())[1]["Permissions"].startswith(f"missing {label}.")


async def test_a_thread_goes_by_its_parent(loopback, check, monkeypatch):
    parent = payloads.channel(CHANNEL)
    times = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01"}
    thread = parent | {"type": 11, "parent_id": str(CHANNEL), "owner_id": "1"}
    thread |= {"message_count": 0, "member_count": 0, "thread_metadata": times}
    answers = iter([thread, parent])
    monkeypatch.setattr(payloads, "channel", lambda _: next(answers))
    loopback.servers.permissions.update(send_messages_in_threads=False)
    assert (await check())[1]["Permissions"].startswith("missing Send Messages in Threads.")


async def test_a_refused_edit_leaves_nothing_and_a_refused_delete_says_what_is_left(
    loopback, check
):
    loopback.faults.fail("PATCH", 400, code=50035)
    _, failed = await check()
    assert "refused to edit" in failed["Words"] and not loopback.messages

    loopback.faults.fail("DELETE", 403, code=50013)
    _, failed = await check()
    (left,) = loopback.messages
    assert f"/{left} yourself" in failed["Words"]


async def test_a_channel_out_of_reach_says_why(check):
    assert "Copy Channel ID" in (await check(channel=5))[1]["Channel"]
    assert "not in that server" in (await check(token=OTHER_TOKEN))[1]["Channel"]


def test_a_channel_is_given_by_its_id_mention_or_link():
    links = ["https://discord.com/channels/1/23", "https://ptb.discord.com/channels/1/23/456"]
    assert {channel_id(typed) for typed in [" 23", "<#23>", *links]} == {23}
    with pytest.raises(typer.BadParameter):
        channel_id("#games")
