"""One self-contained HTML report, whose content security policy allows only its own style and script."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from string import Template
from typing import BinaryIO

from verbale.core.labels import labels_of
from verbale.writers.article import Article
from verbale.writers.highlights import escape
from verbale.writers.spool import Spool

COLOURS = 10  # the classes c0 to c9 of report.css


def write_report(spool: Spool, file: BinaryIO, title: str) -> None:
    names = dict.fromkeys(spool.names.values())
    styles = {name: f"l{number} c{number % COLOURS}" for number, name in enumerate(names)}
    css, script = _asset("report.css"), _asset("report.js")
    head, tail = _asset("report.html").split("$articles\n")
    policy = (
        f"default-src 'none'; style-src {_digest(css)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    page = Template(head).substitute(_summary(spool, styles), title=escape(title), policy=policy, css=css)
    file.write(page.encode(errors="replace"))
    file.writelines(Article(number, document, spool, styles).html().encode() for number, document in enumerate(spool))
    file.write(Template(tail).substitute(script=script).encode())


def _summary(spool: Spool, styles: dict[str, str]) -> dict[str, str]:
    totals: Counter[str] = Counter()
    fillers: Counter[str] = Counter()
    for document in spool:
        counts = Counter(spool.names[h] for h, found in labels_of(document, spool.schema).items() for _ in found)
        fillers.update(counts)
        totals["Documents"] += 1
        totals["With values"] += bool(counts or document.events)
        totals["Events"] += len(document.events or []) if spool.has_several_events else 0
        totals["With warnings"] += bool(document.warnings or document.rejects)
        totals["Failed"] += document.failed
    shown = {"Documents": 0} | {name: count for name, count in totals.items() if count}
    return {
        "totals": "".join(f"<div><dt>{name}</dt><dd>{count:,}</dd></div>" for name, count in shown.items()),
        "toggles": "".join(
            f'<label class="{style}"><input type="checkbox" checked autocomplete="off"> '
            f"{escape(heading)} <b>{fillers[heading]:,}</b></label>"
            for heading, style in styles.items()
        ),
    }


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
