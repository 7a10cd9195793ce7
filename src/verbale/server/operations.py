"""Declaring an operation. Its function's signature says what it takes and gives, for checking and for OpenAPI."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar, get_args, get_type_hints

import msgspec

from verbale.store.records import Role

F = TypeVar("F", bound=Callable[..., Any])

SAFE_METHODS = ("GET", "HEAD")
SUPPLIED = ("project", "user", "jobs", "scratch", "body")
"""Parameters that are not in the address: the project in the caller's name, the caller, the server's jobs, a folder
that lasts until the reply is sent, and the request's body."""


@dataclass
class Download:
    """A reply that is a file to save."""

    name: str
    content: Iterable[bytes]

    @classmethod
    def of(cls, path: Path) -> Self:
        """It is streamed whole: the file is made anew for each request, so parts of two would not fit together."""

        def parts() -> Iterator[bytes]:
            with path.open("rb") as file:
                yield from iter(lambda: file.read(2**20), b"")

        return cls(path.name, parts())


class Body(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A misspelt field is an error, since ignoring it would do something other than what was meant."""

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in msgspec.structs.asdict(self).items() if value is not msgspec.UNSET}


class Operation:
    """A parameter that is neither named in the path nor `SUPPLIED` comes from the query."""

    def __init__(self, method: str, path: str, function: Callable[..., Any], tag: str, role: Role, status: int) -> None:
        self.method, self.path, self.function, self.tag = method, path, function, tag
        self.role, self.status = role, status
        self.hints = get_type_hints(function, include_extras=True)
        self.summary, _, self.description = (inspect.getdoc(function) or "").partition("\n\n")
        self.in_path: list[str] = re.findall(r"{(\w+)}", path)
        self.query = msgspec.defstruct("Query", self._query_fields(), bases=(Body,), kw_only=True)

    def _query_fields(self) -> Iterator[Any]:
        for name, parameter in inspect.signature(self.function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:  # `Unpack` of a TypedDict
                group = get_type_hints(get_args(self.hints[name])[0], include_extras=True)
                yield from ((key, hint, msgspec.UNSET) for key, hint in group.items())
            elif name not in (*SUPPLIED, *self.in_path):
                yield name, self.hints[name], *([] if parameter.default is parameter.empty else [parameter.default])


@dataclass
class Routes:
    """The operations on one topic."""

    tag: str
    operations: list[Operation] = field(default_factory=list)

    def __call__(self, method: str, path: str, *, role: Role | None = None, status: int = 200) -> Callable[[F], F]:
        """Unless `role` says otherwise, a GET is for readers and the rest are for editors."""

        def declare(function: F) -> F:
            needed = role or ("reader" if method in SAFE_METHODS else "editor")
            self.operations.append(Operation(method, f"/api{path}", function, self.tag, needed, status))
            return function

        return declare
