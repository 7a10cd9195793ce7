"""The stage `triage` of a run: what it reads from the store, and what it saves."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import msgspec
import sqlalchemy as sa

from verbale.core.triage import Finding
from verbale.store import derived, tables
from verbale.store.database import Database, chunks
from verbale.store.records import MAIN
from verbale.store.running.progress import Embedded, Task
from verbale.store.settings import Settings, load_settings
from verbale.store.triaging.standing import TRIAGE

Label = tuple[bool, str]
"""Whether a document is relevant and, if not, of what kind it is."""


class Triaging(Task):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database, "triage", settings)

    def uncompared(self, keys: Collection[int]) -> dict[int, str]:
        """The collections of those that are not yet known as an original or as a copy."""
        documents = tables.documents.c
        seen = [
            sa.exists().where(table.c.document == documents.key) for table in (tables.fingerprints, tables.duplicates)
        ]
        query = sa.select(documents.key, documents.collection).where(documents.key.in_(keys), ~sa.or_(*seen))
        return self.database.pairs(query)

    def sharing(self, collection: str, fingerprints: Collection[int]) -> Iterator[tuple[int, int]]:
        """Each of these fingerprints, with each original of the collection that has it."""
        prints = tables.fingerprints
        own = sa.select(tables.documents.c.collection).filter_by(key=prints.c.document).scalar_subquery()
        for some in chunks(fingerprints):
            query = sa.select(prints).where(prints.c.fingerprint.in_(some), own == collection)
            yield from map(tuple, self.database.rows(query.order_by(*prints.c)))

    def text_of(self, key: int) -> str:
        return str(self.database.value(sa.select(tables.texts.c.text).filter_by(document=key)) or "")

    def embedded(self, keys: Collection[int]) -> dict[int, Embedded]:
        vectors = tables.vectors.c
        query = sa.select(vectors.document, vectors.passages, vectors.vectors)
        rows = (row for some in chunks(keys) for row in self.database.rows(query.where(vectors.document.in_(some))))
        return {key: Embedded(*rest) for key, *rest in rows}

    def save(
        self,
        keys: Sequence[int],
        findings: Mapping[int, Finding],
        fingerprints: Sequence[tuple[int, int]],
        copies: Mapping[int, tuple[int, float]],
    ) -> None:
        """Call it in the transaction that compared them."""
        database, triage = self.database, tables.triage
        self.mark(dict.fromkeys(keys))
        was = database.pairs(
            triage.delete().where(triage.c.document.in_(keys)).returning(*triage.c["document", "aside"])
        )
        said = {key: findings.get(key, Finding()) for key in sorted(self._still_there(keys))}
        database.insert(
            triage, [(key, *each, was.get(key, False)) for key, each in said.items() if any(each) or key in was]
        )
        database.insert(tables.fingerprints, fingerprints)
        database.insert(tables.duplicates, [(key, *match, False) for key, match in copies.items()])
        derived.follow_triage(database, copies, changed=True)
        derived.follow_triage(database, said)


def release_copies(database: Database, originals: Collection[int]) -> None:
    """Of documents that are being erased. The next run finds which of them is the original now."""
    duplicates, progress = tables.duplicates, tables.progress
    keys = database.column(
        duplicates.delete().where(duplicates.c.original.in_(originals)).returning(duplicates.c.document)
    )
    derived.follow_triage(database, keys, changed=True)
    for some in chunks(keys):
        database.execute(progress.delete().filter_by(stage="triage").where(progress.c.document.in_(some)))


def labels(database: Database) -> dict[int, Label]:
    """By document. Beside people's decisions, one that they reviewed is relevant if it has an event."""
    sets, verdicts, found = tables.sets.c, tables.verdicts.c, {}
    if (schema := load_settings(database).schema) and schema.events:
        has_event = sa.exists().where(tables.events.c.set == sets.key)
        reviewed = sa.select(sets.document, has_event).filter_by(name=MAIN, reviewed=True)
        found = {key: (bool(relevant), "") for key, relevant in database.rows(reviewed)}
    for key, state in database.rows(sa.select(verdicts.document, verdicts.state).filter_by(kind=TRIAGE)):
        if "relevant" in (decided := msgspec.json.decode(state)):
            found[key] = decided["relevant"], decided.get("kind", "")
    return found
