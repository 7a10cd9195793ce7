"""An open project."""

import copy
import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from verbale.api.embedding import load_embedder
from verbale.core.errors import NotFoundError
from verbale.retrieval.searcher import Searcher
from verbale.store import limits
from verbale.store.annotating.annotations import Annotations
from verbale.store.annotating.schemas import Schemas
from verbale.store.chats.chats import Chats
from verbale.store.chats.graph import Graph
from verbale.store.collections import Collections, KnowledgeBases
from verbale.store.documents import Documents
from verbale.store.entities.doubts import Doubts
from verbale.store.entities.entities import Entities
from verbale.store.erasure import Eraser
from verbale.store.facts.imports import Imports
from verbale.store.history import History
from verbale.store.incidents.incidents import Incidents
from verbale.store.migrations import open_database
from verbale.store.reviewing.reviews import Reviews
from verbale.store.running.models import Models
from verbale.store.running.status import Statuses
from verbale.store.settings import project_row
from verbale.store.statistics.statistics import Statistics
from verbale.store.triaging.triage import Triage
from verbale.store.uris import Uris
from verbale.store.users import Users

if TYPE_CHECKING:
    from verbale.asking.asker import Asker


class Project:
    """A project in a folder or at a PostgreSQL URL. It may be shared by threads, and opened by several processes.

    Changes are made in the name of `author`: by default VERBALE_AUTHOR, or else the user's login name.
    """

    def __init__(self, location: str | Path, *, create: bool = False, author: str | None = None) -> None:
        author = _checked(author or os.environ.get("VERBALE_AUTHOR") or _login_name())
        self.database = open_database(location, create)
        self._uris = Uris(f"verbale://{project_row(self.database)['uuid']}")
        self.name, self.uri = self.database.name, self._uris.project
        self.searcher = Searcher(self.database, self._uris, load_embedder)
        self.search, self.asker = self.searcher.search, cache(self._new_asker)
        self._act_as(author)

    def acting_as(self, author: str) -> Self:
        """The same open project, making its changes in another name."""
        other = copy.copy(self)
        other._act_as(_checked(author))
        return other

    def resolve(self, uri: str) -> Any:
        """The collection, document, annotation set, annotation, knowledge base, entity or incident that a URI names."""
        match self._uris.parts(uri):
            case ["collections", collection]:
                return self.collections.get(collection)
            case ["collections", collection, "documents", id]:
                return self.documents.get(id, collection=collection)
            case ["collections", collection, "documents", id, "sets", set]:
                return self.annotations.get(id, set=set, collection=collection)
            case ["collections", collection, "documents", id, "sets", set, "annotations", annotation]:
                return self.annotations.one(id, annotation, set=set, collection=collection)
            case ["incidents", id]:
                return self.incidents.get(id)
            case ["knowledge-bases", name]:
                return self.knowledge_bases.get(name)
            case ["knowledge-bases", name, "entities", id]:
                return self.entities.get(id, knowledge_base=name)
        raise NotFoundError(f"{uri} names nothing that a project holds.")

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _new_asker(self) -> "Asker":
        from verbale.asking.asker import Asker

        return Asker(self.database, self.searcher, load_embedder)

    def _act_as(self, author: str) -> None:
        self.author, shared = author, (self.database, author, self._uris)
        self.collections = Collections(*shared)
        self.knowledge_bases = KnowledgeBases(*shared)
        self.documents = Documents(*shared)
        self.triage = Triage(*shared)
        self.annotations = Annotations(*shared)
        self.reviews = Reviews(*shared)
        self.entities = Entities(*shared)
        self.doubts = Doubts(*shared)
        self.incidents = Incidents(*shared)
        self.chats = Chats(*shared)
        self.graph = Graph(*shared)
        self.statistics = Statistics(*shared)
        self.history = History(*shared)
        self.schema = Schemas(*shared)
        self.models = Models(*shared)
        self.imports = Imports(*shared)
        self.users = Users(*shared)
        self.erase = Eraser(*shared)
        self.status = Statuses(*shared)


ProjectSource = str | Path | Project
"""A folder, a PostgreSQL URL, or an open project."""


@contextmanager
def opened(project: ProjectSource, create: bool = False) -> Iterator[Project]:
    """A project that was given open stays open."""
    if isinstance(project, Project):
        yield project
    else:
        with Project(project, create=create) as own:
            yield own


def _checked(author: str) -> str:
    return limits.check_name(author, "An author's name")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # as in a container run under a bare user id
        return "unknown"
