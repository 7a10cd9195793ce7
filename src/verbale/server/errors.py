"""Errors as JSON replies that name their cause, and never a place on the server."""

import logging
import re
import tempfile
from http import HTTPStatus
from pathlib import Path

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from verbale.api.project import Project
from verbale.core.errors import ConflictError, ModelError, NotFoundError, StoreError, VerbaleError

log = logging.getLogger("verbale.server")

SCRATCH_PREFIX = "verbale-"
_SCRATCH = re.compile(re.escape(str(Path(tempfile.gettempdir(), SCRATCH_PREFIX))) + r"\w+[/\\]?")
_UNAVAILABLE = {
    StoreError: "The project's database cannot be used just now.",
    ModelError: "A model of the project cannot be loaded.",
    OSError: "The server cannot read or write its files; its disk may be full.",
}


class Problem(msgspec.Struct):
    """Why a request was refused. `error` is the name of the status."""

    error: str
    cause: str


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def error_reply(error: Exception, project: Project) -> Response:
    status, cause = explain(error, project)
    reply = json_reply(Problem(HTTPStatus(status).phrase, cause), status)
    if isinstance(error, HTTPException):
        reply.headers.update(error.headers or {})
    return reply


def explain(error: Exception, project: Project) -> tuple[int, str]:
    """The status and the cause. What is the server's own fault is told in full only to its log."""
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    for kind, cause in _UNAVAILABLE.items():
        if isinstance(error, kind):
            log.error("%s", error)
            return 503, f"{cause} The server's log says why."
    if not isinstance(error, VerbaleError):
        log.error("Unexpected error:", exc_info=error)
        return 500, "This is a fault in Verbale. The server's log has the details."
    status = 404 if isinstance(error, NotFoundError) else 409 if isinstance(error, ConflictError) else 400
    return status, placeless(str(error), project)


def placeless(text: str, project: Project) -> str:
    text = _SCRATCH.sub("", text.replace(project.name, project.uri))
    return text.encode(errors="replace").decode()


def last_step(name: str) -> str:
    """A name, less the folders on the server that it lies in."""
    return Path(name).name if Path(name).is_absolute() else name
