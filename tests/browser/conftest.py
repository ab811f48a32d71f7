"""Reports that the command line writes, opened in Chromium."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from playwright.sync_api import Page, sync_playwright

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# The page sizes its drawings on one frame, and draws them on the next.
UNTIL_DRAWN = """async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


@dataclass
class Visit:
    page: Page
    complaints: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)

    def settle(self):
        self.page.evaluate(UNTIL_DRAWN)


@pytest.fixture(scope="session")
def rigforge():
    def run(*arguments, cwd=None):
        program = Path(os.environ["RIGFORGE_PROGRAMS"], "rigforge")
        done = subprocess.run([program, *arguments], cwd=cwd, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()

    return run


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = os.environ["RIGFORGE_CHROMIUM"]
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a file. Whatever else the page asks for is noted, and never sent."""
    contexts = []

    def open_page(file, width=1240, **options):
        size = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=size, offline=True, **options))
        seen = Visit(contexts[-1].new_page())
        seen.page.on("console", lambda message: seen.complaints.append(message.text))
        seen.page.on("pageerror", lambda error: seen.complaints.append(str(error)))
        seen.page.on("request", lambda request: seen.requests.append(request.url))
        seen.page.goto(file.as_uri())
        seen.settle()
        seen.requests.remove(file.as_uri())
        return seen

    yield open_page
    for context in contexts:
        context.close()
