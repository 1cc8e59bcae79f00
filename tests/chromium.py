"""Headless Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE_MS = 60_000


@contextmanager
def _browser():
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    if executable is None:
        pytest.skip(f"needs a browser: none of {', '.join(NAMES)} is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE)


@pytest.fixture
def sign_in():
    """Opens a sign-in link in a new window with its own cookies. Any console error fails the test."""
    errors = []
    expect.set_options(timeout=PATIENCE_MS)
    with _browser() as browser:

        def open_window(link, *, errors_expected=False):
            context = browser.new_context(
                base_url=link.partition("/signin/")[0], viewport={"width": 1400, "height": 900}
            )
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            if not errors_expected:
                page.on("console", lambda message: message.type == "error" and errors.append(message.text))
                page.on("pageerror", lambda error: errors.append(str(error)))
            page.goto(link)
            return page

        yield open_window
    assert errors == []
