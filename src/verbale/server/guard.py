"""Who may ask what. It is decided before routing, so it holds for every path."""

import base64
import ipaddress
import re
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request

from verbale.api.project import Project
from verbale.core.errors import InputError
from verbale.server.operations import SAFE_METHODS, Operation
from verbale.store.records import User

_AUTHORITY = re.compile(r"(?:\[([\da-f:.]+)]|([\w.-]+))(?::(\d{1,5}))?", re.ASCII)
_PORTS = {"http": 80, "https": 443}
_FROM_PROXY = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_CHALLENGE = {"www-authenticate": 'Basic realm="Verbale", charset="UTF-8", Bearer realm="Verbale"'}


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def host_names(host: str, address: str, allowed: Iterable[str]) -> set[str]:
    """The names, beside addresses, of a server that was told to listen on `host` and does so on `address`."""
    names = {host.lower(), *([] if is_loopback(address) else [socket.gethostname().lower()])}
    for given in allowed:
        if not (parts := _authority(given, "http")):
            raise InputError(f"--allow-host takes one name, such as verbale.example.org, not {given!r}.")
        names.add(parts[0])
    return names


class Guard:
    """Unless it `needs_users`, a request with no token acts as the project's author."""

    def __init__(
        self, project: Project, operations: Iterable[Operation], names: Collection[str], needs_users: bool
    ) -> None:
        self._project, self._names, self._needs_users = project, names, needs_users
        self._roles = {(operation.method, operation.path): operation.role for operation in operations}

    async def admit(self, request: Request) -> User:
        self._check_source(request)
        user = await self._identify(request)
        method = "GET" if request.method in SAFE_METHODS else request.method
        needed = self._roles.get((method, request.scope["path"]), "reader" if method == "GET" else "editor")
        if needed == "editor" and user.role != "editor":
            raise HTTPException(403, f"That needs an editor's rights, and {user.name} is a reader.")
        return user

    def _check_source(self, request: Request) -> None:
        headers, scheme = request.headers, request.scope["scheme"]
        host = _authority(headers.get("host", ""), scheme)
        if not (host and (is_loopback(host[0]) or host[0] in self._names or host[0] == request.scope["server"][0])):
            raise HTTPException(403, "The Host header does not name this server. Allow a name with --allow-host.")
        if request.method not in SAFE_METHODS:
            origins = [origin.partition("://") for origin in headers.getlist("origin")]
            is_foreign = any((own, _authority(rest, scheme)) != (scheme, host) for own, _, rest in origins)
            if is_foreign or set(headers.getlist("sec-fetch-site")) - {"same-origin", "none"}:
                raise HTTPException(403, "A page from another origin may not send this request.")

    async def _identify(self, request: Request) -> User:
        if (header := request.headers.get("authorization")) is None:
            # A proxy that nobody declared would otherwise open a loopback server to its whole network.
            if self._needs_users or any(name in request.headers for name in _FROM_PROXY):
                raise HTTPException(401, "Send a user's token. `verbale users PROJECT --add` makes one.", _CHALLENGE)
            return User(self._project.author, "editor")
        name, token = _credentials(header)
        user = await run_in_threadpool(self._project.users.identify, token)
        if user is None or name not in (None, user.name):
            raise HTTPException(401, "The token is wrong, or its user was removed.", _CHALLENGE)
        return user


def _authority(text: str, scheme: str) -> tuple[str, int | None] | None:
    """The host and the port."""
    parts = _AUTHORITY.fullmatch(text.lower())
    return (parts[1] or parts[2], int(parts[3]) if parts[3] else _PORTS.get(scheme)) if parts else None


def _credentials(header: str) -> tuple[str | None, str]:
    """The name, where one is given, and the token."""
    kind, _, value = header.partition(" ")
    if kind.lower() == "basic":
        with suppress(ValueError):
            name, _, token = base64.b64decode(value).decode().partition(":")
            return name, token
    return None, value.strip() if kind.lower() == "bearer" else ""
