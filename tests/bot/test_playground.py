"""The playground in a real browser, at phone width."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=60_000)


@contextmanager
def playground(folder):
    command = [sys.executable, "-m", "bot", "play", "--no-browser"]
    environment = {**os.environ, "PARLOUR_DATA_DIR": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        try:
            yield re.search(r"http://(127\.0\.0\.1|localhost):\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            _, log = process.communicate(timeout=60)
    assert process.returncode == 0 and "ERROR" not in log and "Traceback" not in log, log


def test_a_game_begun_in_the_browser_goes_on_after_a_second_start(tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        free_cells = page.get_by_role("button", name="·", exact=True)

        with playground(tmp_path) as address:
            page.goto(address)
            page.get_by_role("textbox", name="Message", exact=True).press_sequentially(
                "/noughts pl"
            )
            page.get_by_role("option", name="/noughts play").click()
            page.get_by_role("button", name="Send").click()
            expect(free_cells).to_have_count(9)
            free_cells.nth(4).click()
            expect(free_cells).to_have_count(7)

        with playground(tmp_path) as address:
            page.goto(address)
            expect(free_cells).to_have_count(7)
            free_cells.first.click()
            expect(free_cells).to_have_count(5)
    assert (tmp_path / "playground" / "parlour.db").exists()
    assert not (tmp_path / "parlour.db").exists()
