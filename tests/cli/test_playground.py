"""The playground in a real browser."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from cli.playground.page import LivePreview

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")]
expect.set_options(timeout=60_000)

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}

# Notes in every frame if a message's picture is missing, or it or a button is off the screen.
WATCH = """message => {
  window.faults = new Set();
  (function look() {
    const screen = document.getElementById("channel-timeline").getBoundingClientRect();
    const picture = message.querySelector(".gallery-image");
    if (!picture?.naturalWidth || picture.height < 60) faults.add("no picture");
    for (const part of message.querySelectorAll(".gallery-image, .component-button")) {
      const { top, bottom } = part.getBoundingClientRect();
      if (top < screen.top - 1 || bottom > screen.bottom + 1)
        faults.add(`${part.innerText || "The picture"} is from ${top} to ${bottom}`);
    }
    requestAnimationFrame(look);
  })();
}"""

# The clock ticks as often as it can, so that many taps meet a tick.
HURRIED = """
import cli.main, cli.playground.server
cli.playground.server.TICK_SECONDS = 0.001
cli.main.app(["play", "--no-browser"])
"""

# Longer than the five seconds that the simulator allows a start by itself.
SLOW_TO_START = """
import asyncio, time
import cli.main, bot.sessions.service
bot.sessions.service.Sessions.resume = lambda *_: asyncio.to_thread(time.sleep, 6)
cli.main.app(["play", "--no-browser"])
"""

# In place of the playground's `/lobby`, the bot is added to the server.
EMPTY_SERVER = """
import cli.main, simcord
from simcord.backend.serializers import guild_create_payload

async def add_the_bot(owner, channel, command):
    backend = owner._env.backend
    guild = backend.get_guild(channel.guild.id)
    await owner._env.advance_time(1)
    guild.system_channel_id = channel.id
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await owner._env.settle()

simcord.MemberActor.slash = add_the_bot
cli.main.app(["play", "--no-browser"])
"""


@contextmanager
def playground(folder, arguments=("-m", "cli", "play", "--no-browser")):
    command = [sys.executable, *arguments]
    checkout = str(Path(__file__).parents[2])
    environment = {**os.environ, "PARLOUR_DATA_DIR": str(folder), "PYTHONPATH": checkout}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        try:
            yield re.search(r"http://(127\.0\.0\.1|localhost):\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            _, log = process.communicate(timeout=60)
    assert process.returncode == 0 and "ERROR" not in log and "Traceback" not in log, log


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def new_tab(browser):
    errors = []

    def new_tab(size=PHONE):
        tab = browser.new_page(viewport=size)
        tab.set_default_timeout(120_000)  # A first move may wait for its engine to compile.
        tab.on("pageerror", lambda error: errors.append(error))
        return tab

    yield new_tab
    for context in browser.contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="module")
def shared_address(tmp_path_factory):
    with playground(tmp_path_factory.mktemp("shared")) as address:
        yield address


@pytest.fixture
def visit(shared_address, new_tab):
    """Opens a tab as someone, on a playground that tests share."""

    def visit(person, size=PHONE):
        tab = new_tab(size)
        tab.goto(shared_address)
        pick(tab, "Viewing as", person)
        return tab

    return visit


def settle(tab):
    expect(tab.locator("#preview-app")).to_have_attribute("aria-busy", "false")
    while not tab.evaluate("new Promise(requestAnimationFrame).then(() => simcordPreview.ready)"):
        pass


def pick(tab, picker, label):
    settle(tab)
    tab.get_by_role("combobox", name=picker, exact=True).select_option(label=label)
    settle(tab)


def picked(tab, picker):
    return tab.get_by_role("combobox", name=picker, exact=True).locator("option:checked")


def newest(tab):
    return tab.locator("#channel-timeline article").last


def tap(target):
    target.click()
    settle(target.page)


def start_command(tab, name, option=None):
    type_in(tab, f"/{name}")
    tab.get_by_role("option", name=f"/{name}").first.click()
    if option:
        tab.locator(".command-ghost").click()
        tab.get_by_role("option", name=option).click()


def send(tab):
    settle(tab)
    tap(tab.get_by_role("button", name="Send"))


def run(tab, name):
    start_command(tab, name)
    send(tab)


def button(tab, name):
    return tab.locator("#channel-timeline").get_by_role("button", name=name)


def play_from_help(tab, game):
    run(tab, "help")
    tap(button(tab, f"Play {game}"))


def type_in(tab, text):
    tab.get_by_role("textbox", name="Message", exact=True).press_sequentially(text)


def test_an_empty_server_has_a_lobby_in_two_taps_and_a_game_in_three_more_each(tmp_path, new_tab):
    owner, basil, coral = new_tab(), new_tab(), new_tab()
    with playground(tmp_path, ("-c", EMPTY_SERVER)) as address:
        owner.goto(address)
        for label in ("Set up", "Post it"):
            tap(button(owner, label))
        for tab, name, labels in (
            (basil, "Basil", ["Othello", "Anyone"]),
            (coral, "Coral", ["Join"]),
        ):
            tab.goto(address)
            pick(tab, "Viewing as", name)
            for label in labels:
                tap(button(tab, label))
        for tab in (basil, coral):
            tap(tab.get_by_role("link", name="Go to the game"))
        tap(button(basil, "f5"))
        tap(button(coral, "d6"))
        expect(button(basil, "c5")).to_be_visible()


def test_it_opens_on_the_lobby_and_a_request_is_taken_after_a_restart(tmp_path, new_tab):
    amber, basil = new_tab(), new_tab()
    with playground(tmp_path) as address:
        amber.goto(address)
        expect(button(amber, "Othello")).to_be_in_viewport()
        expect(amber.locator("#channel-timeline article")).to_have_count(1)
        tap(button(amber, "Othello"))
        tap(button(amber, "Anyone"))
        expect(amber.get_by_role("link", name="Go to the game")).to_be_visible()
    with playground(tmp_path) as address:
        basil.goto(address)
        pick(basil, "Viewing as", "Basil")
        tap(button(basil, "Join").last)
        expect(button(basil, re.compile("f5|I'm here"))).to_be_visible()


def test_a_game_is_a_tap_from_help_and_goes_on_after_a_second_start(tmp_path, new_tab):
    tab = new_tab()
    free_cells = tab.get_by_role("button", name="·", exact=True)
    with playground(tmp_path) as address:
        tab.goto(address)
        play_from_help(tab, "Noughts")
        expect(free_cells).to_have_count(9)
        expect(free_cells.last).to_be_in_viewport()
        free_cells.nth(4).click()
        expect(free_cells).to_have_count(7)
    notice = tab.locator("#stopped")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("Start it again")

    with playground(tmp_path):
        expect(notice).to_be_hidden()
        expect(free_cells).to_have_count(7)
        free_cells.first.click()
        expect(free_cells).to_have_count(5)
        type_in(tab, "/game resig")
        tab.get_by_role("option", name="/game resign").click()
        tab.get_by_role("button", name="Send").click()
        expect(tab.locator("#channel-timeline")).to_contain_text("Amber used /game")
    assert (tmp_path / "playground" / "parlour.db").exists()
    assert not (tmp_path / "parlour.db").exists()


def test_a_board_that_chat_has_buried_comes_back_to_the_bottom(tmp_path, new_tab):
    tab = new_tab()
    free_cells = tab.get_by_role("button", name="·", exact=True)
    with playground(tmp_path) as address:
        tab.goto(address)
        play_from_help(tab, "Noughts")
        expect(free_cells).to_have_count(9)
        type_in(tab, "hello")
        send(tab)
        expect(newest(tab)).to_contain_text("hello")
        tap(free_cells.nth(4))
        expect(free_cells).to_have_count(7)
        expect(newest(tab)).to_contain_text("Noughts and crosses")
        expect(free_cells.last).to_be_in_viewport()


def test_no_tap_is_lost_and_a_second_tab_follows(tmp_path, new_tab):
    first, second = new_tab(), new_tab()
    with playground(tmp_path, ("-c", HURRIED)) as address:
        first.goto(address)
        run(first, "help")
        for _ in range(10):
            button(first, "Rules").first.click()
            button(first, "Back").click()

        second.clock.install()
        second.goto(address)
        type_in(first, f"<t:{time.time() + 10.25 * 3600:.0f}:R>")
        first.get_by_role("button", name="Send").click()
        expect(second.locator("time.discord-timestamp")).to_have_text("in 10 hours")
        second.clock.fast_forward("03:00:00")
        expect(second.locator("time.discord-timestamp")).to_have_text("in 7 hours")

        button(first, "Play Noughts").click()
        expect(second.get_by_role("button", name="·", exact=True)).to_have_count(9)

        # The second tab hears no more, so that its taps come from a page that is out of date.
        second.route("**/api/state", lambda route: None)
        free_cells = first.get_by_role("button", name="·", exact=True)
        free_cells.first.click()
        expect(free_cells).to_have_count(7)
        button(second, "Rules").first.click()
        expect(button(first, "Back")).to_be_visible()


def test_it_waits_for_a_slow_start_and_moves_if_its_last_port_is_taken(tmp_path, new_tab):
    tab = new_tab()
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        (tmp_path / "playground").mkdir()
        (tmp_path / "playground" / "address").write_text(f"http://127.0.0.1:{taken}/#key")
        with playground(tmp_path, ("-c", SLOW_TO_START)) as address:
            assert urlsplit(address).port != taken
            tab.goto(address)
            expect(button(tab, "Noughts")).to_be_visible()


@pytest.mark.parametrize("key", ["", "#out-of-date"])
def test_a_tab_at_a_wrong_address_says_what_to_do(shared_address, new_tab, key):
    tab = new_tab()
    tab.goto(shared_address.partition("#")[0] + key)
    expect(tab.locator("#stopped")).to_be_visible()
    expect(tab.locator("#stopped")).to_contain_text("open the address that it printed")


def test_the_board_and_its_buttons_never_leave_the_screen_in_a_game_of_othello(visit):
    phone = visit("Basil")
    play_from_help(phone, "Othello")
    tabs = [phone, visit("Basil", DESKTOP)]
    which = f'article[data-message-id="{newest(phone).get_attribute("data-message-id")}"]'
    for tab in tabs:
        tab.locator(which).evaluate(WATCH)

    def moves(tab):
        return tab.locator(which).get_by_role("button", name=re.compile("^[a-h][1-8]$"))

    while moves(tabs[0]).count():
        tap(moves(tabs[0]).last)
        expect(moves(tabs[1])).to_have_text(moves(tabs[0]).all_inner_texts())
        assert [tab.evaluate("[...faults]") for tab in tabs] == [[], []]
        tabs.reverse()
    for tab in tabs:
        expect(tab.locator(which)).to_contain_text(re.compile("wins|draw", re.IGNORECASE))


@pytest.mark.parametrize(("person", "size"), [("Coral", PHONE), ("Dusty", DESKTOP)])
def test_ultimates_buttons_stay_put_above_a_later_message(visit, person, size):
    tab = visit(person, size)
    play_from_help(tab, "Ultimate")
    board = tab.locator(
        f'article[data-message-id="{newest(tab).get_attribute("data-message-id")}"]'
    )
    run(tab, "game history")  # Chat would bring the board down, and a private reply does not.
    board.evaluate(WATCH)
    bottoms = []
    for _ in range(5):
        tap(board.locator(".component-button:enabled").first)
        bottoms.append(board.evaluate("message => message.getBoundingClientRect().bottom"))
    assert max(bottoms) - min(bottoms) < 2
    assert tab.evaluate("[...faults]") == []


def test_a_hand_keeps_its_picture_and_a_reload_keeps_its_person_and_channel(visit):
    tab = visit("Coral")
    pick(tab, "Channel", "# general")
    run(tab, "hearts play")
    tap(button(tab, "Start"))
    hand = newest(tab)
    hand.evaluate(WATCH)
    cards = hand.get_by_role("button", name=re.compile("[♣♦♥♠]"), disabled=False)
    for card in range(3):
        tap(cards.nth(card))
    tap(hand.get_by_role("button", name="Pass"))
    places = []
    for _ in range(3):
        expect(hand).to_contain_text(re.compile("Your turn|Your lead"))  # Past any forced card.
        every = hand.get_by_role("button", name=re.compile("[♣♦♥♠]")).all()
        places.append([edge for one in every for edge in one.bounding_box().values()])
        tap(cards.first)
    assert places[1:] == [pytest.approx(places[0], abs=1.5)] * 2 and len(every) == 13
    assert tab.evaluate("[...faults]") == []

    expect(hand).to_contain_text(re.compile("Your turn|Your lead"))
    held = cards.all_inner_texts()
    tab.reload()
    expect(picked(tab, "Viewing as")).to_have_text("Coral")
    expect(picked(tab, "Channel")).to_have_text("# general")
    expect(cards).to_have_text(held)


def test_rules_that_are_taller_than_the_screen_open_at_their_start(visit):
    tab = visit("Dusty")
    tap(button(tab, "Othello").first)
    tap(newest(tab).get_by_role("button", name="Rules"))
    expect(newest(tab)).to_contain_text("Black moves first")
    expect(newest(tab).get_by_role("heading", name="Othello")).to_be_in_viewport(timeout=5000)


def test_suggestions_are_listed_before_anything_is_typed(visit):
    tab = visit("Dusty")
    start_command(tab, "me", "language")
    assert "No options match" not in tab.locator(".command-popup").inner_text()
    expect(tab.get_by_role("option", name="English")).to_be_visible()


def test_members_are_listed_after_a_form_is_cancelled(visit):
    tab = visit("Dusty")
    run(tab, "group mark")
    tap(tab.locator("#modal-root").get_by_role("button", name="Cancel"))
    start_command(tab, "othello play", "opponent")
    expect(tab.locator(".command-popup").get_by_role("option", name="Basil")).to_be_visible()


def test_a_link_leads_to_a_tournaments_thread_where_its_game_is_played(visit):
    tabs = [visit("Amber"), visit("Dusty")]
    start_command(tabs[0], "tournament create")
    tabs[0].get_by_role("option", name="Noughts").first.click()
    send(tabs[0])
    for tab in tabs:
        tap(button(tab, "Join").last)
    run(tabs[0], "tournament start")
    for tab in tabs:
        tap(tab.get_by_role("link", name="Table 1").first)
        expect(picked(tab, "Channel")).to_contain_text("Table 1")
    for tab in tabs:  # One of the two is to move, and the other may be after that.
        tap(tab.get_by_role("button", name="·", exact=True).first)
    expect(tabs[0].get_by_role("button", name="·", exact=True)).not_to_have_count(9)
    assert tabs[0].get_by_role("button", name="·", exact=True).count() in (7, 8)


def test_a_late_tap_goes_to_the_button_that_was_seen_and_never_to_its_successor():
    def tab_showing(revision, *ids):
        buttons = [{"control_key": f"at {at}", "custom_id": one} for at, one in enumerate(ids)]
        return SimpleNamespace(id="tab", revision=revision, snapshot={"messages": {"7": buttons}})

    preview = SimpleNamespace(_controls={("tab", 1): {"at 0": "hint", "at 1": "undo"}})
    now = tab_showing(2, "resign", "hint")
    tap = {"kind": "click", "target_id": "7", "published_revision": 1}
    moved = LivePreview._up_to_date(preview, now, tap | {"control_key": "at 0"})
    gone = LivePreview._up_to_date(preview, now, tap | {"control_key": "at 1"})
    assert (moved["control_key"], moved["published_revision"]) == ("at 1", 2)
    assert gone["published_revision"] == 1
