"""Serve the built site on localhost and open it in Chromium. `make test-site` runs these tests."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

BUILD = Path(__file__).resolve().parents[3] / "_build"
NAMES = ["chromium", "chromium-browser", "google-chrome"]
# No name resolves, so an outside request is seen but never sent.
FLAGS = [
    "--disable-quic",
    "--no-proxy-server",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=30_000)  # as long as Playwright's other waits, for a busy machine


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site():
    """The site's address. It is below the server's root, as it is on GitHub Pages."""
    assert (BUILD / "html/index.html").exists(), "Build the site first: make site"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=BUILD)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else NAMES
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"Found none of {names}. Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        # Playwright would hide the scrollbars, and with them the faults that they show.
        shown = {"ignore_default_args": ["--hide-scrollbars"]}
        yield playwright.chromium.launch(executable_path=program, args=FLAGS, **shown)


@pytest.fixture(scope="session")
def window(browser, site):
    """Shared by the tests, so that its cache is too."""
    return browser.new_context(base_url=site)


@pytest.fixture
def page(window, site):
    """A tab that fails the test if it sees an error or asks for anything from outside."""
    faults = []
    inside = (site, BUILD.as_uri(), "blob:", "data:")
    with window.new_page() as page:
        page.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))
        page.on("response", lambda got: got.status >= 400 and faults.append(got.url))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield page
    assert faults == []
