"""Listening on an address, and stopping cleanly."""

import errno
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import uvicorn

from verbale.api.project import ProjectSource, opened
from verbale.core.errors import InputError
from verbale.server.app import App
from verbale.server.errors import log
from verbale.server.guard import host_names, is_loopback
from verbale.server.jobs import Jobs
from verbale.training.options import DEFAULT_ENCODER

HOST, PORT = "127.0.0.1", 8420
_GRACE_SECONDS = 5  # for the requests under way when the server is told to stop


def serve(project: ProjectSource, *, host: str = HOST, port: int = PORT, browser: bool = False, **options: Any) -> None:
    """Serve a project's web app and REST API until Ctrl-C or SIGTERM.

    With `browser`, the app opens in the default one. The other options are those of `running`.
    """
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        stack.enter_context(suppress(KeyboardInterrupt))
        url = stack.enter_context(running(project, host=host, port=port, **options))
        log.warning("Serving at %s/ until Ctrl-C. Open that in a browser.", url)
        if browser:  # on a thread, since a browser in the terminal does not return
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while not threading.Event().wait(1):  # Windows cannot interrupt a wait that has no limit
            pass


@contextmanager
def running(
    project: ProjectSource,
    *,
    host: str = HOST,
    port: int = PORT,
    allow_hosts: Sequence[str] = (),
    require_users: bool = False,
    certificate: str | Path | None = None,
    key: str | Path | None = None,
    encoder: str | Path = DEFAULT_ENCODER,
    create: bool = False,
) -> Iterator[str]:
    """Serve on a thread for the length of a `with` block, which gets the URL. Port 0 is any free one.

    Every request needs a user's token if the address is not loopback, if `allow_hosts` gives the names of a reverse
    proxy, or with `require_users`. `certificate` and `key` are PEM files for TLS. Training starts from `encoder`.
    With `create`, a project that does not exist is made, unless it would need users.
    """
    family, address = _resolve(host, port)
    is_local, allow_hosts = is_loopback(address[0]), [allow_hosts] if isinstance(allow_hosts, str) else allow_hosts
    names, needs_users = host_names(host, address[0], allow_hosts), require_users or bool(allow_hosts) or not is_local
    with opened(project, create and not needs_users) as source, closing(Jobs(source, str(encoder))) as jobs:
        if needs_users and not source.users.list():
            raise InputError(
                "With these options every request needs a user, and the project has none. "
                "Add one with `verbale users PROJECT --add NAME --role editor`."
            )
        config = _configured(App(source, jobs, names, needs_users), certificate, key, bool(allow_hosts))
        with _listen(family, address) as listener:
            if not (is_local or certificate):
                log.warning("With no --certificate, tokens and documents cross the network unencrypted.")
            server = uvicorn.Server(config)
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            port, shown = listener.getsockname()[1], f"[{host}]" if ":" in host else host
            thread.start()
            try:
                jobs.warm_search()
                yield f"{'https' if certificate else 'http'}://{shown}:{port}"
            finally:
                server.should_exit = True
                thread.join(2 * _GRACE_SECONDS)


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    if not 0 <= port < 2**16:
        raise InputError(f"The port must be 0 to 65535, not {port}.")
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
    except (OSError, UnicodeError):
        raise InputError(f"{host!r} is neither an address nor a known name of this machine.") from None
    return family, address


def _listen(family: socket.AddressFamily, address: Any) -> socket.socket:
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"The port {address[1]} is in use. Choose another with --port.") from None
        raise InputError(f"Cannot listen on port {address[1]} of {address[0]}: {error.strerror}.") from None
    # asyncio sets this only on its own sockets. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _configured(app: App, certificate: str | Path | None, key: str | Path | None, has_proxy: bool) -> uvicorn.Config:
    if key and not certificate:
        raise InputError("--key needs --certificate.")
    config = uvicorn.Config(
        app,
        http="h11",  # which bounds the size of headers
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=has_proxy,
        forwarded_allow_ips="*",  # only the scheme is used, and no page of another origin can set that header
        timeout_graceful_shutdown=_GRACE_SECONDS,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except OSError as error:
        raise InputError(f"The certificate and its key must be PEM files that belong together: {error}.") from None
    return config
