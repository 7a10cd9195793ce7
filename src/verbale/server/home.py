"""The page at `/api`, which lists the operations. It loads nothing."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from itertools import groupby

from starlette.responses import HTMLResponse

from verbale.server import openapi
from verbale.server.operations import Operation

_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2rem; font-size: 1.15rem }
dt { margin-top: .6rem; font-family: ui-monospace, monospace; overflow-wrap: anywhere }
dd { margin-left: 1.5rem }
"""
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>REST API · Verbale</title>
<style>{style}</style>
<main>
<h1>Verbale</h1>
<p>This is the REST API of a Verbale project: documents, and the events and entities found in them. Start with the
project's <a href="/api/status">status</a>. The <a href="{openapi}">OpenAPI document</a> describes every field.
The <a href="/">web app</a> uses these routes and no others.</p>
{sections}
</main>
</html>
"""


def home_page(operations: Sequence[Operation]) -> HTMLResponse:
    sections = [
        f"<h2>{escape(tag)}</h2>\n<dl>\n{''.join(map(_entry, group))}</dl>"
        for tag, group in groupby(operations, lambda operation: operation.tag)
    ]
    digest = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'"
    page = _PAGE.format(style=_STYLE, openapi=openapi.PATH, sections="\n".join(sections))
    return HTMLResponse(page, headers={"content-security-policy": policy})


def _entry(operation: Operation) -> str:
    return f"<dt><b>{operation.method}</b> {escape(operation.path)}</dt><dd>{escape(operation.summary)}</dd>\n"
