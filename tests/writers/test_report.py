import html
import json
import os
import random
import re
import shutil
import subprocess
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from verbale.core.records import Document, Mention, Reject
from verbale.writers import write_documents

MARKUP = """</div></script><img src="none.png" onerror="document.title='run'"><script>document.title='run'</script>"""

# A page of its own drives the report in a frame, so that the report's security policy stays in force.
DRIVER = """<!doctype html><meta charset="utf-8"><iframe src="report.html" onload="drive(this.contentWindow)"></iframe>
<script>
async function drive(frame) {
  const all = (selector) => [...frame.document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const seen = {
    title: frame.document.title,
    texts: texts(".text"),
    elements: all("main img, main script, .text b").length,
    highlights: all("a").map((link) => texts(`[data-span="${link.hash.slice(1)}"]`).join("")),
    targets: all("a").every((link) => all(link.hash).length === 1),
  };
  const underlined = () => all("mark").filter((m) => frame.getComputedStyle(m).borderBottomStyle === "solid").length;
  const before = underlined();
  all("#labels input")[0].click();
  seen.toggledOff = before - underlined();
  all("#query")[0].value = "PERU cafe";
  all("#query")[0].dispatchEvent(new Event("input"));
  await new Promise((resolve) => setTimeout(resolve, 500));
  seen.filtered = texts("article:not([hidden]) h2, #shown");
  document.body.textContent = JSON.stringify(seen);
}
</script>"""
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --allow-file-access-from-files --virtual-time-budget=5000 --dump-dom"
)


class Marks(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.open, self.texts = [], defaultdict(str)
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        if tag == "mark":
            self.open.append(dict(attrs)["data-span"])

    def handle_endtag(self, tag):
        if tag == "mark":
            self.open.pop()

    def handle_data(self, data):
        for anchor in self.open:
            self.texts[anchor] += data


@pytest.fixture
def report(tmp_path):
    def page(documents, schema=None):
        write_documents(iter(documents), tmp_path / "report.html", schema)
        return (tmp_path / "report.html").read_text("utf-8")

    return page


def test_in_a_browser_highlights_are_exact_and_markup_stays_text(report, tmp_path, article, theft):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("chromium is not installed")
    assert chromium, "CI needs chromium on the PATH"
    hostile = Document(MARKUP, MARKUP, {"source": MARKUP}, warnings=[MARKUP], annotation={"OBJ": [MARKUP]})
    report([article, hostile, Document.failure("b", MARKUP)], theft)
    (tmp_path / "driver.html").write_text(DRIVER)
    command = [chromium, *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "driver.html").as_uri()]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    spans = [span.text for fillers in article.events[0].roles.values() for filler in fillers for span in filler]
    assert json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1])) == {
        "title": "report · Verbale",
        "texts": [article.text, MARKUP],
        "elements": 0,
        "highlights": [*spans, MARKUP],
        "targets": True,
        "toggledOff": 3,
        "filtered": ["1 of 3", "Furto in città"],
    }


@pytest.mark.parametrize("seed", range(10))
def test_any_overlapping_spans_are_marked_exactly(report, seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(["a", " ", "\r\n", "<", "&amp;", "👩‍🚀", "e\u0301", "$css"], k=15))
    ranges = [sorted(rng.sample(range(len(text) + 1), 2)) for _ in range(8)]
    page = report([Document("a", text, mentions=[Mention(text[a:b], a, b, type="X") for a, b in ranges])])
    assert Marks(page).texts == {f"d0s{number}": text[a:b] for number, (a, b) in enumerate(ranges)}
    assert page.count("<i data-label") == page.count(' id="d0s') == len(ranges)


def test_strings_are_marked_wherever_they_occur_and_wrong_offsets_nowhere(report):
    typed = Document("a", "Anna e anna", annotation={"PER": ["Anna", "Luca"]})
    page = report([typed, Document("b", "Anna", mentions=[Mention("Anna", 1, 4, type="PER")])])
    assert Marks(page).texts == {"d0s0": "Anna", "d0s1": "anna"}
    assert page.count("not found in the text") == 2


def test_the_report_counts_labels_and_shows_every_problem(report, article, theft):
    article.warnings, article.rejects = ["Page 2 is empty."], [Reject("OBJ", "auto", "not in the text")]
    page = report([article, Document.failure("b", "encrypted"), Document("c", "Niente.", events=[])], theft)
    words = " ".join(re.sub("<[^>]*>", " ", html.unescape(page)).split())
    for expected in [
        "Documents 3 With values 1 With warnings 1 Failed 1",
        "AUT 2 AUTG 0 VIC 0 VICG 0 PAR 1 LOC 1 OBJ 1",
        "R.M. 90%, p. 1",
        "Warning Page 2 is empty. Rejected OBJ “auto”: not in the text",
        "Failed encrypted",
        "Niente. Nothing found.",
    ]:
        assert expected in words


def test_the_report_loads_nothing(report, article):
    page = report([article])
    assert "default-src 'none'" in page
    assert not re.search(r"unsafe-|https?:|url\(|@import|\ssrc=", page)
