"""Answering a request with an operation, which runs off the event loop."""

import re
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast, get_origin
from urllib.parse import parse_qs, quote, unquote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from verbale.api.project import Project
from verbale.core.errors import InputError
from verbale.server.bodies import Upload, parse_json, read_bytes, save_upload
from verbale.server.errors import SCRATCH_PREFIX, json_reply
from verbale.server.jobs import Jobs
from verbale.server.operations import Body, Download, Operation

DOWNLOAD_TYPE = "application/octet-stream"


class Endpoint:
    """The ASGI application of one path."""

    def __init__(self, operations: Iterable[Operation], project: Project, jobs: Jobs) -> None:
        self.operations = {operation.method: operation for operation in operations}
        self._project, self._jobs = project, jobs

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        operation = self.operations["GET" if request.method == "HEAD" else request.method]
        arguments, hints = _from_address(operation, request), operation.hints
        supplied = {"project": self._project.acting_as(request.user.name), "user": request.user, "jobs": self._jobs}
        arguments |= {name: value for name, value in supplied.items() if name in hints}
        with ExitStack() as stack:
            if "scratch" in hints:
                arguments["scratch"] = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX)))
            if hints.get("body") is Upload:
                arguments["body"] = await save_upload(request, arguments["scratch"])
            elif "body" in hints:
                arguments["body"] = await read_bytes(request)
            reply = await run_in_threadpool(_answer, operation, arguments)
            await reply(scope, receive, send)


def _from_address(operation: Operation, request: Request) -> dict[str, Any]:
    try:
        path = {name: unquote(step, errors="strict") for name, step in request.path_params.items()}
        query = parse_qs(request.scope["query_string"].decode(), keep_blank_values=True, errors="strict")
        values: dict[str, Any] = {}
        for name, given in query.items():
            is_list = get_origin(operation.query.__annotations__.get(name)) is tuple
            if len(given) > 1 and not is_list:
                raise ValueError(f"`{name}` is given more than once")
            values[name] = given if is_list else given[0]
        steps = {name: msgspec.convert(step, operation.hints[name], strict=False) for name, step in path.items()}
        return steps | cast(Body, msgspec.convert(values, operation.query, strict=False)).given()
    except ValueError as error:
        raise InputError(f"The path or the query cannot be used: {error}.") from None


def _answer(operation: Operation, arguments: dict[str, Any]) -> Response:
    if isinstance(arguments.get("body"), bytes):
        arguments["body"] = parse_json(arguments["body"], operation.hints["body"])
    result = operation.function(**arguments)
    return _attachment(result) if isinstance(result, Download) else json_reply(result, operation.status)


def _attachment(download: Download) -> Response:
    """Whatever the file holds, a browser only saves it."""
    plain = re.sub(r"[^\w. -]", "_", download.name, flags=re.ASCII)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(download.name, safe='')}"
    headers = {"content-disposition": disposition, "content-security-policy": "default-src 'none'; sandbox"}
    return StreamingResponse(download.content, headers=headers, media_type=DOWNLOAD_TYPE)
