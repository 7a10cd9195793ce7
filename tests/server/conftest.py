"""A real server on a thread, and a small project for it."""

from contextlib import ExitStack

import httpx2
import pytest

import verbale
from verbale import Document, Event, Mention, Span
from verbale.server.serving import running

TEXT = "🚲 Rubata una bici a Carpi: fermato Ivo Lamb. Lamb nega."


def span(text):
    return {"text": text, "start": TEXT.index(text), "end": TEXT.index(text) + len(text)}


def fill(project):
    mentions = [
        Mention(**span("Carpi"), type="LOC", id="town", entity="carpi"),
        Mention(**span("Ivo Lamb"), type="PER", id="man", entity="ivo"),
    ]
    theft = Event("theft", "theft", {"OBJ": [[Span(**span("bici"))]]})
    documents = [
        Document("a1", TEXT, {"title": "Furto", "date": "2024-03-02"}, mentions=mentions, events=[theft]),
        Document("a2", "Due biciclette e una bici rubate a Modena.", {"date": "2023-01-05"}),
        Document("a3", "The council met on Monday."),
    ]
    verbale.add(project, documents, schema="theft")
    verbale.run(project, embedder="none")
    return project


@pytest.fixture
def connect():
    """Serves a project, and gives a client. It talks to 127.0.0.1 whatever address the server listens on."""
    with ExitStack() as stack:

        def connected(project, verify=False, **options):
            url = stack.enter_context(running(project, port=0, **options)).replace("0.0.0.0", "127.0.0.1")
            return stack.enter_context(httpx2.Client(base_url=url, verify=verify, trust_env=False, timeout=120))

        yield connected


@pytest.fixture
def filled(project):
    """On each kind of database."""
    return fill(project)


@pytest.fixture
def api(filled, connect):
    return connect(filled)


@pytest.fixture
def local(tmp_path):
    """On SQLite alone, for what does not depend on the database."""
    with verbale.Project(tmp_path / "project", create=True, author="anna") as project:
        yield fill(project)


@pytest.fixture
def local_api(local, connect):
    return connect(local)


@pytest.fixture
def ok():
    """The JSON of a reply that must have succeeded."""

    def checked(reply):
        assert reply.is_success, reply.text
        return reply.json()

    return checked
