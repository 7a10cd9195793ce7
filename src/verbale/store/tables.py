"""Every table. A change here, or to the JSON in a `state`, needs an entry in `migrations.UPGRADES`.

All names have a prefix, which leaves the plain ones to the SQL views.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy import UniqueConstraint as Unique

metadata = MetaData()


def _table(name: str, *parts: Any, **options: Any) -> Table:
    return Table(f"verbale_{name}", metadata, *parts, **options)


def _key(name: str = "key", kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _of(name: str, owner: Column[Any], **options: Any) -> Column[Any]:
    """A reference to the row that this one is erased with."""
    return Column(name, ForeignKey(owner, ondelete="CASCADE"), nullable=False, **options)


def _versioned(name: str, *parts: Any) -> Table:
    """Rows with a history. `state` is the JSON object that edits change."""
    return _table(name, _key(), Column("version", Integer), Column("state", Text), *parts)


def _texts(*names: str) -> list[Column[Any]]:
    return [Column(name, Text) for name in names]


def _span() -> list[Column[Any]]:
    return [Column("start", Integer), Column("end", Integer), Column("text", Text), Column("score", Double)]


def _typed() -> list[Column[Any]]:
    """A variable's name, and its value in every form."""
    numbers, position = _doubles("number", "low", "high"), _doubles("latitude", "longitude")
    return [_key("name", Text), *_texts("value"), *numbers, *_texts("country"), *position, *_texts("json", "quotes")]


def _doubles(*names: str) -> list[Column[Any]]:
    return [Column(name, Double) for name in names]


counters = _table("counters", _key("name", Text), Column("value", BigInteger))
users = _table("users", _key("name", Text), Column("role", Text), Column("token_digest", Text, unique=True))

# History. A revision holds what its change replaced, so the first version of a subject has no `before`.
changes = _table("changes", _key(), *_texts("author", "time", "action", "message"), Column("undoes", Integer))
revisions = _table(
    "revisions",
    _key("kind", Text),
    _key("subject"),
    _key("version"),
    _of("change", changes.c.key, index=True),
    Column("before", Text),
)

# What people and models edit.
project = _versioned("project", Column("uuid", Text))
knowledge_bases = _versioned("knowledge_bases", Column("name", Text, unique=True))
entities = _versioned(
    "entities",
    _of("knowledge_base", knowledge_bases.c.name),
    *_texts("id", "name", "type", "description", "aliases", "meta", "spellings"),
    Unique("knowledge_base", "id"),
)
collections = _versioned(
    "collections", Column("name", Text, unique=True), _of("knowledge_base", knowledge_bases.c.name)
)
documents = _versioned(
    "documents",
    _of("collection", collections.c.name),
    *_texts("id", "parent", "digest", "title", "date", "lang"),
    Unique("collection", "id"),
)
Index("verbale_children", documents.c.collection, documents.c.parent)
texts = _table("texts", _of("document", documents.c.key, primary_key=True), *_texts("details", "text"))
sets = _versioned(
    "sets",
    _of("document", documents.c.key),
    *_texts("name", "corrections"),
    Column("present", Boolean),
    Column("reviewed", Boolean, index=True),
    Unique("document", "name"),
)

verdicts = _versioned(
    "verdicts",
    *_texts("kind", "scope"),
    Column("document", Integer, index=True),
    Column("one", Text),
    Column("other", Text, index=True),
    Unique("kind", "scope", "document", "one", "other"),
)

# What the linker saw of each group of mentions, under the id of its first, and what it would ask a person.
sightings = _table(
    "sightings",
    _of("set", sets.c.key, primary_key=True),
    _key("mention", Text),
    Column("content", Text),
    Column("position", BigInteger),
)
doubts = _table(
    "doubts",
    _key(),
    _of("set", sets.c.key, index=True),
    *_texts("mention", "candidate", "linked"),
    Column("probability", Double),
    Column("scope", Text),  # this and the next three are those of the verdict that would settle it
    Column("document", Integer),
    *_texts("one", "other", "mentions", "reasons", "weighed"),
)

# Files: originals, and the parts of models. `copies` says which files hold a document's text.
blobs = _table("blobs", _key("sha256", Text), _key("part"), Column("content", LargeBinary))
sources = _table(
    "sources",
    _key(),
    _of("collection", collections.c.name),
    *_texts("path", "name"),
    Column("sha256", Text, index=True),
)
copies = _table(
    "copies",
    _of("document", documents.c.key, primary_key=True),
    _of("source", sources.c.key, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
models = _table("models", _key("id", Text), *_texts("name", "time", "manifest", "files"))
trained_on = _table("trained_on", _key("digest", Text), _of("model", models.c.id, primary_key=True))

# Progress. A stage's `recipe` is a digest of all that its result depends on.
unread = _table("unread", _key(), _of("collection", collections.c.name), *_texts("id", "path", "cause"))
progress = _table(
    "progress", _of("document", documents.c.key, primary_key=True), _key("stage", Text), *_texts("recipe", "error")
)

# Triage. `aside` and `denied` follow people's decisions. Only a document that is no copy has fingerprints.
triage = _table(
    "triage",
    _of("document", documents.c.key, primary_key=True),
    *_texts("cause", "keyword"),
    Column("score", Double),
    Column("aside", Boolean, index=True),
)
fingerprints = _table(
    "fingerprints",
    _key("fingerprint", BigInteger),
    _of("document", documents.c.key, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
duplicates = _table(
    "duplicates",
    _of("document", documents.c.key, primary_key=True),
    _of("original", documents.c.key, index=True),
    Column("similarity", Double),
    Column("denied", Boolean),
)

# Review. The queue is derived: a document `awaits` nothing once it is reviewed or set aside.
reviews = _versioned(
    "reviews", _of("document", documents.c.key, index=True), Column("reviewer", Text), Column("pending", Boolean)
)
queue = _table(
    "queue",
    _of("document", documents.c.key, primary_key=True),
    *_texts("collection", "awaits"),
    Column("uncertainty", Double),
    Column("lot", BigInteger),
)
Index("verbale_by_doubt", queue.c.awaits, queue.c.uncertainty.desc(), queue.c.lot, queue.c.collection)
Index("verbale_by_lot", queue.c.awaits, queue.c.lot, queue.c.collection)
holds = _table(
    "holds",
    _of("document", documents.c.key, primary_key=True),
    _key("reviewer", Text),
    Column("number", BigInteger),
    Column("awaits", Text),
    Column("version", Integer),
    *(Column(name, Boolean) for name in ("blind", "double", "audit", "skipped")),
    Column("until", BigInteger, index=True),
)

# Derived from the rows above: for SQL, and for search. `clock` tells a searcher what it has not seen yet.
spans = _table(
    "spans",
    _of("set", sets.c.key, primary_key=True),
    _key("id", Text),
    *_texts("kind", "type"),
    *_span(),
    *_texts("entity", "meta", "value", "normalised"),
    sqlite_with_rowid=False,
)
_linked = spans.c.entity.is_not(None)
Index("verbale_links", spans.c.entity, sqlite_where=_linked, postgresql_where=_linked)
events = _table(
    "events",
    _of("set", sets.c.key, primary_key=True),
    _key("id", Text),
    Column("type", Text, index=True),
    *_texts("incident", "meta", "modality"),
    sqlite_with_rowid=False,
)
event_values = _table(
    "event_values", _of("set", sets.c.key, primary_key=True), _key("id", Text), *_typed(), sqlite_with_rowid=False
)
fillers = _table(
    "fillers",
    _of("set", sets.c.key, primary_key=True),
    _key("id", Text),
    _key("role", Text),
    _key("position"),
    Column("filler", Integer),
    *_span(),
    Column("cell", Text),  # the whole role as one string, at position 0
    sqlite_with_rowid=False,
)
facets = _table(
    "facets",
    _of("document", documents.c.key, primary_key=True),
    _key("part"),
    Column("clock", BigInteger, index=True),
    Column("lines", Text),
)
segments = _table("segments", _key(), Column("lang", Text), Column("size", Integer), Column("lengths", LargeBinary))
postings = _table(
    "postings",
    _key("segment"),
    _key("stem", Text),
    _key("word", Text),
    Column("documents", LargeBinary),
    Column("places", LargeBinary),
)
vectors = _table(
    "vectors",
    _of("document", documents.c.key, primary_key=True),
    Column("clock", BigInteger, index=True),
    Column("passages", LargeBinary),
    Column("vectors", LargeBinary),
)

# Incidents. A profile is what a run compares later reports with; it is null while it is out of date.
incidents = _versioned("incidents", Column("id", Text, unique=True))
profiles = _table("profiles", _of("document", documents.c.key, primary_key=True), Column("content", LargeBinary))
incident_doubts = _table(
    "incident_doubts",
    _key(),
    _of("one", incidents.c.key),
    _of("other", incidents.c.key, index=True),
    Column("probability", Double, index=True),
    Column("reasons", Text),
    Unique("one", "other"),
)

# Derived from their states. A member is a report that counts today, by its `placement` or by that of its `original`.
placements = _table(
    "placements",
    _of("document", documents.c.key, primary_key=True),
    _key("event", Text),
    _of("incident", incidents.c.key, index=True),
    Column("person", Text),
    Column("probability", Double),
    sqlite_with_rowid=False,
)
members = _table(
    "members",
    _of("document", documents.c.key, primary_key=True),
    _key("number"),
    Column("event", Text),
    _of("incident", incidents.c.key, index=True),
    Column("original", Integer),
    Column("placement", Text),
    sqlite_with_rowid=False,
)
incident_summaries = _table(
    "incident_summaries",
    _of("incident", incidents.c.key, primary_key=True),
    *_texts("type", "title"),
    Column("date", Text, index=True),
    Column("place", Text),
    *_doubles("latitude", "longitude"),
    Column("modality", Text),
    *(Column(name, Integer) for name in ("documents", "reports", "conflicts")),
    *_texts("sources", "words"),
)
incident_values = _table(
    "incident_values",
    _of("incident", incidents.c.key, primary_key=True),
    *_typed(),
    *_texts("rule", "conflict", "sources"),
    sqlite_with_rowid=False,
)
incident_roles = _table(
    "incident_roles",
    _of("incident", incidents.c.key, primary_key=True),
    _key("role", Text),
    Column("fillers", Text),
    sqlite_with_rowid=False,
)
claims = _table(
    "claims",
    _of("incident", incidents.c.key, primary_key=True),
    _key("name", Text),
    _key("position"),
    Column("value", Text),
    Column("number", Double),
    Column("picked", Boolean),
    Column("document", Integer),
    *_texts("event", "quote"),
    Column("start", Integer),
    Column("end", Integer),
    sqlite_with_rowid=False,
)

# Chats, derived too. `time` is on the export's clock. `instant` puts messages in order, and is null for an attachment.
messages = _table(
    "messages",
    _of("document", documents.c.key, primary_key=True),
    _of("chat", documents.c.key),
    *_texts("kind", "time", "instant", "sender", "recipient"),
    Column("mark", Text, index=True),
    Column("attached_to", Text),
)
Index("verbale_in_order", messages.c.chat, messages.c.instant, messages.c.document)
Index("verbale_by_sender", *messages.c["chat", "sender", "kind", "recipient", "time"])
_attached = messages.c.attached_to.is_not(None)
Index("verbale_attached", messages.c.attached_to, sqlite_where=_attached, postgresql_where=_attached)
participants = _table(
    "participants",
    _of("chat", documents.c.key, primary_key=True),
    _key("id", Text),
    Column("name", Text),
    *(Column(name, Text, index=True) for name in ("account", "full_name", "entity")),
    Column("other", Text, index=True),  # in a chat of two, the other's entity
)

# What questions are answered from: files of facts, and lessons. The settings say which are active.
imports = _table("imports", _key(), *_texts("kind", "name", "sha256", "author", "time"), Column("size", Integer))
import_parts = _table(
    "import_parts", _of("owner", imports.c.key, primary_key=True), _key("part"), Column("content", LargeBinary)
)
