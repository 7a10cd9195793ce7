"""Language models for the tests: real servers with a tiny model, and a scripted one for faults on demand."""

import json
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2
import pytest

from verbale.models.llm import LLM

HOME = Path(os.environ.get("VERBALE_TEST_SERVERS") or Path.home() / ".cache/verbale-test-servers")
CONTEXT = 1_024


@pytest.fixture(scope="session")
def llama_server(tmp_path_factory):
    port = _free_port()
    options = ["--host", "127.0.0.1", "--port", port, "--ctx-size", CONTEXT, "--parallel", 1, "--threads", 1]
    command = [HOME / "llama/bin/llama-server", "--model", HOME / "model.gguf", *options]
    with _running(command, {}, f"http://127.0.0.1:{port}/health", tmp_path_factory.mktemp("llama")):
        yield LLM(f"http://127.0.0.1:{port}", "smol", max_tokens=100)


@pytest.fixture(scope="session")
def ollama(tmp_path_factory):
    address = f"127.0.0.1:{_free_port()}"
    settings = {"OLLAMA_HOST": address, "OLLAMA_MODELS": str(HOME / "models"), "OLLAMA_NO_CLOUD": "1"}
    with _running([HOME / "ollama/bin/ollama", "serve"], settings, f"http://{address}", tmp_path_factory.mktemp("o")):
        yield LLM(f"http://{address}", "smol", context=CONTEXT, max_tokens=100)


@pytest.fixture
def scripted_llm(monkeypatch):
    """Starts a server whose `answer(body)` gives a reply's text, a whole answer, or `(status, answer[, headers])`.

    `pages` has the answers for other paths than chat. The server lists the chat `requests` and their `headers`.
    """
    monkeypatch.setattr("verbale.models.llm.http.PAUSES", (0.0, 0.0))
    servers = []

    def start(answer, pages=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Scripted)
        server.answer, server.pages, server.requests, server.headers = answer, pages or {}, [], []
        server.llm = LLM(f"http://127.0.0.1:{server.server_port}", "scripted")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


class _Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(*((200, self.server.pages[self.path]) if self.path in self.server.pages else (404, {})))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "messages" not in body:
            return self.do_GET()
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        answer = self.server.answer(body)
        if isinstance(answer, str):
            usage = {"prompt_tokens": 7, "completion_tokens": 3}
            answer = {"choices": [{"message": {"content": answer}, "finish_reason": "stop"}], "usage": usage}
        self._send(*(answer if isinstance(answer, tuple) else (200, answer)))

    def _send(self, status, answer, headers=None):
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(status)
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, settings, ready, folder):
    if not (HOME / "model.gguf").exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Run .ci/llm-servers to install the servers.")
    environment = os.environ | settings | {"HOME": str(folder)}
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(list(map(str, command)), env=environment, stdout=log, stderr=log)
    try:
        while process.poll() is None and not _answers(ready):
            time.sleep(0.1)
        assert process.poll() is None, (folder / "log").read_text()
        yield
    finally:
        process.terminate()
        process.wait()


def _answers(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(url, trust_env=False).is_success
    return False
