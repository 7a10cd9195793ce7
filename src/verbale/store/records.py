"""What a project answers with. Unlike the record format, these always have all their fields."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from verbale.core.records import Document, Event, Mention, Record, Section, Span
from verbale.core.schema import Schema

T = TypeVar("T")
Meta = dict[str, Any]
MAIN = "main"
"""The default collection and knowledge base, and the annotation set that search, SQL and training use."""


class Listing(Struct, Generic[T]):
    """One page of `total` items."""

    items: list[T]
    total: int
    offset: int


class Change(Struct):
    id: int
    author: str
    time: str
    action: str
    message: str
    undoes: int | None


class Version(Struct):
    version: int
    change: Change


class Touched(Struct):
    """The URIs of what a change touched. `change` is None where there was nothing to do."""

    change: int | None
    uris: list[str]


class SchemaVersion(Struct):
    version: int
    schema: Schema | None


class KnowledgeBase(Struct):
    uri: str
    name: str
    version: int
    meta: Meta
    entities: int


class Collection(Struct):
    uri: str
    name: str
    version: int
    meta: Meta
    knowledge_base: str
    documents: int


class DocumentSummary(Struct):
    uri: str
    collection: str
    id: str
    version: int
    meta: Meta


class StoredDocument(Struct):
    """`version` is that of the metadata; `sets` has the version of each annotation set."""

    uri: str
    collection: str
    version: int
    sets: dict[str, int]
    reviewed_by: str | None
    original: str | None
    document: Document


class AnnotationSet(Struct):
    uri: str
    name: str
    version: int
    meta: Meta
    reviewed_by: str | None
    mentions: list[Mention]
    events: list[Event]
    sections: list[Section]


class Annotation(Record):
    """One of a mention, an event and a section."""

    uri: str
    mention: Mention | None = None
    event: Event | None = None
    section: Section | None = None


class Difference(Struct):
    """An annotation that two versions disagree on. It was added if it has no `before`, and removed if no `after`."""

    id: str
    before: Annotation | None
    after: Annotation | None


class Entity(Struct):
    uri: str
    knowledge_base: str
    id: str
    version: int
    name: str
    type: str | None
    aliases: list[str]
    description: str
    meta: Meta
    mentions: int


class Link(Struct):
    """Where an entity is mentioned."""

    uri: str
    collection: str
    document: str
    set: str
    id: str
    text: str
    start: int
    end: int


class Quote(Struct):
    """A stretch of a document, with the `highlights` that it is quoted for. Both count from the document's start."""

    snippet: Span
    highlights: list[Span]
    continues: bool = False


class Doubt(Struct):
    """Is this `mention` the `candidate`? It is linked to `entity` for now, or to none. For a `duplicate`, the question
    covers all of `entity`. `reasons` has what each sign adds to the log-odds."""

    id: int
    kind: Literal["duplicate", "link"]
    mention: Link
    quote: Quote
    entity: Entity | None
    candidate: Entity
    probability: float
    reasons: dict[str, float]


class Verdict(Struct):
    """In that `change`, a person found a mention or an entity to be the same as the `other` entity, or not."""

    one: str
    other: str
    same: bool
    change: int


class Imported(Struct):
    """How many entities were new, changed, or the same. In those `kept`, people's edits won over the file."""

    added: int
    updated: int
    unchanged: int
    kept: int


class Failure(Struct):
    collection: str
    id: str
    stage: str
    cause: str


class Added(Struct):
    """How many documents were new, gained labels or metadata, were there already, or failed."""

    added: int
    updated: int
    unchanged: int
    failures: list[Failure]


class Progress(Struct):
    done: int
    failed: int
    pending: int


class Status(Struct):
    """`stages` has `read`, and those of `extract`, `link` and `embed` that apply. The counts are by document."""

    uri: str
    documents: int
    reviewed: int
    done: int
    failed: int
    pending: int
    stages: dict[str, Progress]
    extractor: str | None
    embedder: str | None


class Checked(Struct):
    """`faults` are in what cannot be derived again. The indexes were `rebuilt` if they had any, or on request."""

    documents: int
    faults: list[str]
    rebuilt: bool


class StoredModel(Struct):
    """A model that the project holds, or (if not `stored`) one that was trained from it and saved as `name`."""

    id: str
    name: str
    time: str
    stored: bool


class Erased(Struct):
    """`models` were trained on what was erased. `unmentioned` has the URIs of entities that lost their last mention."""

    documents: int
    entities: int
    originals: int
    models: list[StoredModel]
    unmentioned: list[str]


Role = Literal["reader", "editor"]


class User(Struct):
    name: str
    role: Role


class View(Struct):
    name: str
    description: str
    columns: dict[str, str]


class Rows(Struct):
    columns: list[str]
    rows: list[list[Any]]
