"""One real Chromium, and the web app in it. A console error or a request to another origin fails any test."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from server.conftest import fill

import verbale
from verbale.server.serving import running

AXE = Path(__file__).with_name("vendor") / "axe.min.js"
CHAT = "13/06/24, 21:35 - Ugo: 🚐 il furgone è a Carpi?\n14/06/24, 08:00 - Anna: sì, è qui\n"
SERIOUS_VIOLATIONS = """async (theme) => {
  document.documentElement.dataset.theme = theme;
  const rules = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...rules });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${theme}, ${id}: ${node.html} ${node.failureSummary}`));
}"""
NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"

expect.set_options(timeout=20_000)


class App:
    """A tab with the web app."""

    def __init__(self, page, url):
        self.page, self.url, self._problems, self._allowed = page, url, [], []
        page.on("console", lambda message: message.type == "error" and self._problems.append(message.text))
        page.on("pageerror", lambda error: self._problems.append(error.stack or error.message))
        page.on("request", self._check_request)

    def go(self, name, **params):
        self.page.goto(f"{self.url}/#/{name}?{urlencode(params, doseq=True)}")
        self.settle()

    def settle(self):
        """Wait until nothing is loading."""
        self.page.evaluate(NEXT_FRAME)
        self.page.wait_for_selector("html:not([data-busy])", state="attached")

    def allow(self, cause):
        """The browser logs each request that fails as an error, with its status or its own name for the cause."""
        self._allowed.append(f"a status of {cause}" if isinstance(cause, int) else cause)

    def check_accessibility(self):
        """In both themes."""
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        assert not [each for theme in ("dark", "light") for each in self.page.evaluate(SERIOUS_VIOLATIONS, theme)]

    def problems(self):
        return [problem for problem in self._problems if not any(text in problem for text in self._allowed)]

    def _check_request(self, request):
        if not request.url.startswith((f"{self.url}/", f"blob:{self.url}/", "data:")):
            self._problems.append(f"A request went to {request.url}")


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not installed")
    assert chromium, "CI needs chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Serves a project, and opens a page of it in a browser profile of its own."""
    apps, urls = [], {}
    with ExitStack() as stack:

        def visited(project, name="start", *, language="en", theme="light", **params):
            if project not in urls:
                urls[project] = stack.enter_context(running(project, port=0))
            options = {"locale": {"en": "en-GB", "it": "it-IT"}[language], "reduced_motion": "reduce"}
            page = stack.enter_context(browser.new_context(color_scheme=theme, **options)).new_page()
            apps.append(app := App(page, urls[project]))
            app.go(name, **params)
            return app

        yield visited
    assert not [problem for app in apps for problem in app.problems()]


@pytest.fixture(scope="session")
def cases_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    (folder / "_chat.txt").write_text(CHAT, encoding="utf-8")
    with verbale.Project(folder / "project", create=True, author="anna") as project:
        verbale.add(fill(project), folder / "_chat.txt")
    return folder / "project"


@pytest.fixture
def cases(cases_folder, tmp_path):
    """A fresh copy of a small project: three articles, of which `a1` has annotations, and a chat."""
    with verbale.Project(shutil.copytree(cases_folder, tmp_path / "cases"), author="anna") as project:
        yield project
