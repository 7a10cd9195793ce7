"""The web app's files, which lie in `web`. They reach the project through the REST API alone."""

import mimetypes
from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

FOLDER = Path(__file__).with_name("web")

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' blob: data:",
    "media-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # with no policy to make them, no string can become markup
    "trusted-types 'none'",
)

# Windows takes these from its registry, where they may be wrong, and browsers then refuse the files.
for _suffix, _type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _suffix)


class _Files(StaticFiles):
    """A browser may keep them, and asks each time whether they have changed."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        reply = super().file_response(*arguments, **options)
        reply.headers["cache-control"] = "no-cache"
        return reply


def page_routes() -> list[BaseRoute]:
    page = HTMLResponse((FOLDER / "index.html").read_bytes(), headers={"content-security-policy": "; ".join(_POLICY)})
    return [Route("/", page, methods=["GET"]), Mount("/web", _Files(directory=FOLDER))]
