"""The ASGI application: the guard, then the routes, and the same headers and log line for every reply."""

import time
from collections.abc import Collection
from contextvars import ContextVar
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.routing import Route, Router
from starlette.types import Message, Receive, Scope, Send

from verbale.api.project import Project
from verbale.core.progress import log as project_log
from verbale.server import openapi
from verbale.server.endpoint import Endpoint
from verbale.server.errors import error_reply, json_reply, log
from verbale.server.guard import Guard
from verbale.server.home import home_page
from verbale.server.jobs import Jobs
from verbale.server.pages import page_routes
from verbale.server.routes import OPERATIONS

_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}

# The notes of a call name and quote documents. They belong in its reply, and not in the server's log.
_answering = ContextVar("answering", default=False)
project_log.addFilter(lambda _: not _answering.get())


class App:
    def __init__(self, project: Project, jobs: Jobs, names: Collection[str], needs_users: bool) -> None:
        self._project, self._guard = project, Guard(project, OPERATIONS, names, needs_users)
        routes = [
            *page_routes(),
            Route("/api", home_page(OPERATIONS), methods=["GET"]),
            Route(openapi.PATH, lambda _: json_reply(openapi.describe(OPERATIONS, needs_users)), methods=["GET"]),
        ]
        for path in dict.fromkeys(operation.path for operation in OPERATIONS):
            endpoint = Endpoint([operation for operation in OPERATIONS if operation.path == path], project, jobs)
            routes.append(Route(path, endpoint, methods=list(endpoint.operations)))
        self._router = Router(routes, redirect_slashes=False, default=_unknown)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, sent = time.perf_counter(), dict[str, Any]()

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent.update(message)
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        # Routes match the path as it was sent, so that an encoded slash stays inside its name. With an `app`,
        # Starlette raises its refusals in place of sending them as plain text.
        scope.update(path=scope["raw_path"].decode("latin-1"), app=self)
        _answering.set(True)
        try:
            scope["user"] = await self._guard.admit(Request(scope))
            await self._router(scope, receive, with_headers)
        except ClientDisconnect:
            return
        except Exception as error:
            if sent:
                raise  # the connection is cut, so that half a download is not taken for all of it
            await error_reply(error, self._project)(scope, receive, with_headers)
        pattern, milliseconds = scope["route"].path if "route" in scope else "-", 1000 * (time.perf_counter() - started)
        log.info("%s %s %s %.0f ms", scope["method"], pattern, sent.get("status", "-"), milliseconds)


async def _unknown(*_: object) -> None:
    raise HTTPException(404, "There is no such route; the page at /api lists them. Percent-encode each name in a path.")
