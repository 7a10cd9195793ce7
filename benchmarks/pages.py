"""Times every page of the web app in Chromium, on a large project.

    python benchmarks/pages.py prepare PROJECT --data DATA [--size N]
    python benchmarks/pages.py time PROJECT [--only PAGE...]

DATA holds the folder `dice`. The project gets that pool's articles, repeated, a 200-page document with 5,000 mentions,
and a chat of 100,000 messages, all with embeddings.
A page is usable once nothing is loading and the next frame has been drawn.
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from itertools import accumulate, cycle, islice
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import Page, sync_playwright
from projects import Benchmarks, with_names
from run import VERBALE

import verbale
from verbale.core.records import Page as PageRange
from verbale.store.changes import Changing
from verbale.store.incidents.stage import Grouping
from verbale.store.running.progress import Task
from verbale.store.settings import load_settings

PAGES, PAGE_LENGTH, MENTIONS, MESSAGES, ROUNDS = 200, 3_000, 5_000, 100_000, 3
ROLES = {
    "OBJ": re.compile(
        r"\b(?:bici|bicicletta|auto|portafogli|gioielli|rame|borsa|denaro|contanti|cellulare|computer)\b"
    ),
    "LOC": re.compile(r"\b(?:Modena|Carpi|Sassuolo|Vignola|Mirandola|Formigine|Castelfranco|Maranello|Pavullo)\b"),
    "AUT": re.compile(r"\b\d\d(?:enne| anni)\b"),
}
USABLE = """async () => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  do await frame(); while (document.documentElement.hasAttribute("data-busy"));
  await frame();
  if (document.querySelector("main [role=alert]")) throw new Error(document.querySelector("main").innerText);
  return performance.now();
}"""


def with_theft(document: verbale.Document) -> verbale.Document:
    """A few common words stand in for a model's fillers."""
    found = {role: list(islice(words.finditer(document.text), 2)) for role, words in ROLES.items()}
    roles = {role: [[document.span(*each.span(), 0.8)] for each in own] for role, own in found.items() if own}
    return replace(document, events=[verbale.Event("theft", roles=roles)] if roles else [], made_by=["stand-in"])


def articles(pool: list[verbale.Document], size: int) -> Iterator[verbale.Document]:
    """Each is its own incident, or shares one with the next."""
    labelled = [with_theft(with_names(each)) for each in pool]
    for number, article in enumerate(islice(cycle(labelled), size)):
        meta = {"date": str(date(2015, 1, 1) + timedelta(number * 3650 // size)), "lang": "it"}
        events = [replace(event, incident=f"i-{2 * number // 3}") for event in article.events or []]
        yield replace(article, id=str(number), meta=meta, events=events)


def long_document(pool: list[verbale.Document]) -> verbale.Document:
    text = "\n".join(each.text for each in pool)[: PAGES * PAGE_LENGTH]
    pages = [PageRange(n + 1, n * PAGE_LENGTH, (n + 1) * PAGE_LENGTH) for n in range(PAGES)]
    words = random.Random(0).sample(list(re.finditer(r"\w{6,}", text)), MENTIONS)
    mentions = [verbale.Mention(m[0], *m.span(), type="NAME", entity=m[0] if m[0].istitle() else None) for m in words]
    return verbale.Document("long", text, {"title": "200 pages"}, pages=pages, mentions=mentions)


def write_chat(path: Path, pool: list[verbale.Document]) -> None:
    rng, words = random.Random(0), " ".join(each.text for each in pool[:500]).split()
    senders = [f"{first} {last}" for first in ("Ada", "Ivo", "Nora", "Ugo") for last in ("Neri", "Galli", "Ferri")]
    with path.open("w", encoding="utf-8") as file:
        for seconds in accumulate(int(rng.expovariate(1 / 900)) for _ in range(MESSAGES)):
            when, start = datetime(2021, 1, 1) + timedelta(seconds=seconds), rng.randrange(len(words) - 20)
            said = " ".join(words[start : start + rng.randint(1, 15)])
            file.write(f"{when:%d/%m/%y, %H:%M} - {rng.choice(senders)}: {said}\n")


def prepare(options: argparse.Namespace) -> None:
    pool = list(verbale.read(options.data / "dice/pool.jsonl"))
    verbale.add(options.project, articles(pool, options.size), schema="theft")
    verbale.add(options.project, [long_document(pool)])
    with tempfile.TemporaryDirectory() as folder:
        write_chat(chat := Path(folder, "WhatsApp Chat with Gruppo.txt"), pool)
        verbale.add(options.project, chat, collection="chats")
    with tempfile.TemporaryDirectory() as folder:
        Benchmarks(options.data, Path(folder), Path(), options.size, str(options.project))._copy_vectors()
    finish(options.project)


def finish(location: Path) -> None:
    """As after a run: the incidents that the articles came with are in place, and every stage is done."""
    with verbale.Project(location) as project:
        database, settings = project.database, load_settings(project.database)
        grouping = Grouping(Changing(database, project.author, "run", ""), settings)
        for keys, pending in grouping.batches():
            grouping.keep(keys, pending, {})
            for stage in ("triage", "link", "group"):
                Task(database, stage, settings).mark(dict.fromkeys(keys))


def addresses(location: Path) -> list[str]:
    with verbale.Project(location) as project:
        chat = f"chat?collection=chats&id={project.chats.list(limit=1).items[0].id}"
        incidents = [f"incident?id={each.id}" for each in project.incidents.list(limit=1).items]
    return [
        *("start", "schema", "history", "failures", "aside", "export"),
        *("search", "search?q=bici+rubata", "search?q=furto&f.theft.LOC=Carpi&f.date=2020"),
        *("document?id=501", "document?id=long", f"document?id=long&start={PAGES * PAGE_LENGTH - 9}&end=599999"),
        *("chats", chat, f"{chat}&offset={MESSAGES - 100}"),
        *("review", "adjudication", "quality"),
        *("entities", "entity?base=main&id=Modena", "duplicates", "incidents", *incidents, "pairs"),
        *("graph", "graph?view=company", "statistics", "statistics?of=mentions&by=entity", "sql", "ask"),
    ]


@contextmanager
def served(project: Path) -> Iterator[str]:
    command = [*VERBALE, "-q", "serve", project, "--port", "0", "--no-create"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stderr or () if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def load(page: Page, url: str) -> float:
    """As when the address is typed in: the page's scripts are loaded too."""
    page.goto("about:blank")
    page.goto(url)
    return page.evaluate(USABLE) / 1000


def time_edit(page: Page) -> float:
    """From the key that deletes a mention to the frame that shows it gone. It is then put back."""
    page.keyboard.press("j")
    started = page.evaluate(USABLE)
    page.keyboard.press("Delete")
    seconds = (page.evaluate(USABLE) - started) / 1000
    page.keyboard.press("Control+z")
    page.get_by_text("Saved", exact=True).wait_for()
    return seconds


def time_pages(options: argparse.Namespace) -> None:
    wanted = [each for each in addresses(options.project) if not options.only or each.split("?")[0] in options.only]
    with served(options.project) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        started = time.perf_counter()
        load(page, f"{url}#/search")
        print(f"The first search after the server has started: {time.perf_counter() - started:.2f} s\n")
        print("| Page | First visit, s | Later visits, median, s |\n| --- | --- | --- |")
        for address in wanted:
            first, *later = (load(page, f"{url}#/{address}") for _ in range(ROUNDS))
            print(f"| `{address}` | {first:.2f} | {statistics.median(later):.2f} |", flush=True)
        load(page, f"{url}#/document?id=long")
        print(f"\nAn edit in the long document shows after {time_edit(page):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["prepare", "time"])
    parser.add_argument("project", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", metavar="PAGE")
    options = parser.parse_args()
    {"prepare": prepare, "time": time_pages}[options.what](options)
