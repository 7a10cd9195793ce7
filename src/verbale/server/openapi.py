"""The OpenAPI document, made from the operations' signatures."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from verbale.server.bodies import JSON_MIB, NESTING, UPLOAD_FILES, UPLOAD_MIB, Upload
from verbale.server.endpoint import DOWNLOAD_TYPE
from verbale.server.errors import Problem
from verbale.server.operations import Download, Operation

PATH = "/api/openapi.json"

_ABOUT = f"""Documents, and the events and entities found in them. Offsets count code points, with the end excluded.
Percent-encode each name in a path. An edit names the `version` that it was made on, and gets 409 if that is stale.

A JSON body may have {JSON_MIB} MiB and be nested {NESTING} deep. An upload may have {UPLOAD_MIB:,} MiB in up to
{UPLOAD_FILES} files."""
_ERRORS = {
    400: "The request cannot be used as given.",
    401: "A token is needed, or the one given is wrong.",
    403: "The Host or the Origin is foreign, or the user is only a reader.",
    404: "Something that the request names does not exist.",
    409: "It rests on a state that has changed since, or another job is running. Nothing was saved.",
    413: "The body is too large.",
    503: "The database, a model or the disk cannot be used.",
}


def describe(operations: Sequence[Operation], needs_users: bool) -> dict[str, Any]:
    kinds = [Problem, *(kind for operation in operations for kind in _kinds(operation))]
    references, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, Any] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _operation(operation, schemas)
    problem = {"application/json": {"schema": schemas[Problem]}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Verbale", "version": version("verbale"), "description": _ABOUT},
        "paths": paths,
        "security": [{"bearer": []}, {"basic": []}, *([] if needs_users else [{}])],
        "components": {
            "schemas": components,
            "responses": {str(status): {"description": text, "content": problem} for status, text in _ERRORS.items()},
            "securitySchemes": {name: {"type": "http", "scheme": name} for name in ("bearer", "basic")},
        },
    }


def _kinds(operation: Operation) -> list[Any]:
    hints = operation.hints
    return [hints[name] for name in ("body", "return") if hints.get(name, Download) is not Download]


def _operation(operation: Operation, schemas: dict[Any, Any]) -> dict[str, Any]:
    body, result = operation.hints.get("body"), operation.hints["return"]
    content = {DOWNLOAD_TYPE: {}} if result is Download else {"application/json": {"schema": schemas[result]}}
    impossible = ([] if body else [413]) + ([409] if operation.method == "GET" else [])
    errors = {str(code): {"$ref": f"#/components/responses/{code}"} for code in _ERRORS if code not in impossible}
    described = {
        "operationId": operation.function.__name__,
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": f"{operation.description}\n\nRights: {operation.role}.".strip(),
        "parameters": list(_parameters(operation)),
        "responses": {str(operation.status): {"description": operation.summary, "content": content}} | errors,
    }
    if body:
        media_type = "multipart/form-data" if body is Upload else "application/json"
        described["requestBody"] = {"required": True, "content": {media_type: {"schema": schemas[body]}}}
    return described


def _parameters(operation: Operation) -> Iterator[dict[str, Any]]:
    for name in operation.in_path:
        yield {"name": name, "in": "path", "required": True, "schema": msgspec.json.schema(operation.hints[name])}
    query = msgspec.json.schema(operation.query)["$defs"]["Query"]
    for name, schema in query["properties"].items():
        if "anyOf" in schema:  # a query has no null; it leaves the parameter out
            schema = next(option for option in schema["anyOf"] if option != {"type": "null"})
        yield {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
