"""Times the review queue on a large project, in Python and in Chromium.

    python benchmarks/pages.py prepare PROJECT --data DATA
    python benchmarks/review.py PROJECT [--reviews N]

It works on a copy of the project. `review_order.py` compares the orders of the queue.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np
from pages import load, served
from playwright.sync_api import sync_playwright
from projects import latencies
from run import report

import verbale

PRESSES, READING_MILLISECONDS = 40, 300
NEXT_SHOWN = """async () => {
  const name = () => document.querySelector(".item-heading h2")?.textContent;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const [before, started] = [name(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
  do await frame(); while ([before, undefined].includes(name()));
  return performance.now() - started;
}"""


def in_python(location: Path, count: int) -> None:
    with verbale.Project(location) as project:
        reviews = project.reviews
        for order in ("random", "uncertain"):
            reviews.plan(order=order)
            others = [project.acting_as(f"{order} {number}").reviews for number in range(50)]
            report(f"take the next item, {order}", latencies(lambda other: other.take(), others))
        items = (reviews.take().items[0] for _ in range(count))
        accepted = latencies(lambda item: reviews.submit(item.document.id, collection=item.collection), items)
        report(f"accept, {count:,} times", accepted)
        report("the quality figures", latencies(lambda _: reviews.quality(), range(5)))
        report("still waiting", f"{reviews.release().review:,}")


def in_chromium(location: Path) -> None:
    """From the key to the frame that shows the next document."""
    with served(location) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        for name in ("quality", "review"):
            report(f"open the page {name}", f"{load(page, f'{url}#/{name}'):.2f} s")
        times = [page.wait_for_timeout(READING_MILLISECONDS) or page.evaluate(NEXT_SHOWN) for _ in range(PRESSES)]
        figures = "median {:.0f} ms, p95 {:.0f} ms, longest {:.0f} ms".format(*np.percentile(times, [50, 95, 100]))
        report("accept, until the next one shows", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--reviews", type=int, default=500)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=given.project.absolute().parent) as folder:
        copy = shutil.copytree(given.project, Path(folder, "project"))
        in_python(copy, given.reviews)
        in_chromium(copy)
