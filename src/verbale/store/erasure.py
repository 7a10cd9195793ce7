"""Erasing, the one thing that is final: from the tables, the history, the indexes and the files on disk."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs
import sqlalchemy as sa
from msgspec.structs import replace

from verbale.core.errors import NotFoundError
from verbale.store import blobs, derived, limits, postings, tables
from verbale.store.annotating.corrections import Corrections
from verbale.store.changes import Changing, Part
from verbale.store.chats.messages import attachments_of
from verbale.store.chats.participants import traces_in, without_traces
from verbale.store.database import Database, chunks
from verbale.store.entities.links import LINKS, entities_named, is_live, linked
from verbale.store.entities.quotations import is_quoted, merged_into, unquote, with_merged
from verbale.store.entities.verdicts import ENTITY, INCIDENT, about
from verbale.store.facts.imports import Kind, delete_imports
from verbale.store.incidents.forgetting import forget_reports
from verbale.store.incidents.summaries import summarise
from verbale.store.lookup import document_named, named
from verbale.store.records import MAIN, Erased
from verbale.store.running.models import files_of, model_record
from verbale.store.settings import load_settings, project_row, save_settings
from verbale.store.subjects import Delta, State, batches, kind_of
from verbale.store.triaging.stage import release_copies

_UNSCRUBBED = "unscrubbed"  # a counter, there from an erasure until the files have been rewritten


class Eraser(Part):
    def documents(self, ids: Sequence[str], *, collection: str = MAIN, message: str = "") -> Erased:
        """With their attachments, and every original file that holds their text. An id may also be a failed file's."""
        database, documents, unread = self._database, tables.documents, tables.unread
        with self._erasing("documents", message) as erased:
            gone = unread.delete().filter_by(collection=collection).returning(unread.c.id)
            failed = {id for some in chunks(ids) for id in database.column(gone.where(unread.c.id.in_(some)))}
            found = sa.select(documents.c.key, documents.c.id).filter_by(collection=collection)
            keys: dict[int, str] = {}
            for some in chunks(ids):
                keys |= database.pairs(found.where(documents.c.id.in_(some)))
            for id in set(ids) - failed - set(keys.values()):
                document_named(database, collection, id)
            keys |= attachments_of(database, collection, keys.values())
            parents = list(keys.values())
            while parents:
                children: dict[int, str] = {}
                for some in chunks(parents):
                    children |= database.pairs(found.where(documents.c.parent.in_(some)))
                parents = [id for key, id in children.items() if key not in keys]
                keys |= children
            self._erase_documents(erased, collection, [*keys])
        return erased

    def collection(self, name: str, *, message: str = "") -> Erased:
        """With its documents, and with its knowledge base unless another collection shares it."""
        database, collections = self._database, tables.collections
        with self._erasing("collection", message) as erased:
            subject = named(database, collections, name)
            keys = database.column(sa.select(tables.documents.c.key).filter_by(collection=name))
            self._erase_documents(erased, name, keys)
            self._forget(collections, [subject.key])
            if not database.count(collections, collections.c.knowledge_base == subject["knowledge_base"]):
                self._erase_knowledge_base(erased, subject["knowledge_base"])
                erased.unmentioned = []
        return erased

    def knowledge_base(self, name: str, *, message: str = "") -> Erased:
        """Its entities, and every link to them. The mentions stay, and its collections go on with an empty one."""
        with self._erasing("knowledge base", message) as erased:
            self._erase_knowledge_base(erased, name)
        return erased

    def entities(self, ids: Sequence[str], *, knowledge_base: str = MAIN, message: str = "") -> Erased:
        """With those that were merged into them, and every link to them."""
        with self._erasing("entities", message) as erased:
            if missing := set(ids) - set(entities_named(self._database, knowledge_base, ids)):
                raise NotFoundError(f"There is no entity {min(missing)!r} in the knowledge base {knowledge_base}.")
            self._erase_entities(erased, knowledge_base, ids, for_good=True)
        return erased

    def imports(self, kind: Kind, ids: Sequence[int], *, message: str = "") -> Erased:
        """Files of facts, or lessons."""
        with self._erasing(kind, message) as erased:
            delete_imports(self._database, kind, ids)
        return erased

    def model(self, id: str, *, message: str = "") -> Erased:
        """The project's copy of a model, and its record of it."""
        database = self._database
        with self._erasing("model", message) as erased:
            files = {digest for _, digest in files_of(database, id)}
            if not database.rows(tables.models.delete().filter_by(id=id).returning(tables.models.c.id)):
                raise NotFoundError(f"The project has no model {id!r}. `verbale status` lists them.")
            self._discard(files)
            settings = load_settings(database)
            if settings.extractor and id in settings.extractor["annotators"].get("models", ()):
                save_settings(Changing(database, self._author, "drop extractor", ""), replace(settings, extractor=None))
        return erased

    @contextmanager
    def _erasing(self, what: str, message: str) -> Iterator[Erased]:
        with self._changing(f"erase {what}", message) as change:
            yield Erased(0, 0, 0, [], [])
            change.record()
            self._database.advance("erasures")
            self._database.advance(_UNSCRUBBED)
        finish_erasing(self._database)

    def _erase_documents(self, erased: Erased, collection: str, keys: list[int]) -> None:
        database, documents, sources = self._database, tables.documents, tables.sources
        base = named(database, tables.collections, collection)["knowledge_base"]
        files, entities, models = set(), set(), set()
        traces = traces_in(database, keys)
        incidents, emptied = forget_reports(database, keys)
        for some in chunks(keys):
            own = documents.c.key.in_(some)
            learned = tables.trained_on.c.digest.in_(sa.select(documents.c.digest).where(own))
            models.update(database.column(sa.select(tables.trained_on.c.model).where(learned).distinct()))
            entities.update(database.column(sa.select(tables.spans.c.entity).select_from(LINKS).where(own).distinct()))
            holding = sources.c.key.in_(sa.select(tables.copies.c.source).where(tables.copies.c.document.in_(some)))
            files.update(database.column(sources.delete().where(holding).returning(sources.c.sha256)))
            sets = database.column(sa.select(tables.sets.c.key).where(tables.sets.c.document.in_(some)))
            entities.update(self._once_linked(sets))
            self._forget_verdicts(tables.verdicts.c.document.in_(some))
            release_copies(database, some)
            reviews = sa.select(tables.reviews.c.key).where(tables.reviews.c.document.in_(some))
            self._forget(tables.reviews, database.column(reviews))
            self._forget(tables.sets, sets)
            self._forget(documents, some)
        self._forget_messages(tables.incidents, incidents)
        for own_incidents in chunks(emptied):
            self._forget_verdicts(about(INCIDENT, "", [each["id"] for each in own_incidents]))
        self._forget(tables.incidents, [each.key for each in emptied])
        summarise(database, incidents)
        postings.reindex(database, keys)
        erased.documents, erased.originals = len(keys), self._discard(files)
        erased.models = [model_record(row) for row in database.rows(sa.select(tables.models)) if row.id in models]

        quoted = []
        for id, entity in sorted(entities_named(database, base, entities - {None}).items()):
            if not database.count(LINKS, tables.spans.c.entity == id, tables.collections.c.knowledge_base == base):
                if "merged_into" not in entity.state and is_quoted(database, entity):
                    quoted.append(id)
                elif is_live(entity):
                    erased.unmentioned.append(self._uris.entity(base, id))
            elif id in traces and (state := without_traces(database, entity, traces[id])) != entity.state:
                self._forget_history(tables.entities, [entity.key])
                row = derived.columns(tables.entities, state) | {"state": limits.to_json(state)}
                database.execute(
                    tables.entities.update().filter_by(key=entity.key).values(version=entity.version + 1, **row)
                )
        if quoted:
            self._erase_entities(erased, base, quoted)
        self._forget_messages(tables.entities, unquote(database, base, entities - {None}))

    def _once_linked(self, sets: list[int]) -> Iterator[str]:
        revisions = tables.revisions.c
        for some in chunks(sets):
            query = sa.select(revisions.before).filter_by(kind=kind_of(tables.sets)).where(revisions.subject.in_(some))
            for before in self._database.column(query.where(revisions.before.contains('"entity"'))):
                replaced = msgspec.json.decode(before, type=Delta).replaced
                yield from (item.get("entity") for key, item in replaced.items() if key.startswith("mention:"))

    def _erase_knowledge_base(self, erased: Erased, name: str) -> None:
        database, bases = self._database, tables.knowledge_bases
        subject = named(database, bases, name)
        self._erase_entities(
            erased, name, database.column(sa.select(tables.entities.c.id).filter_by(knowledge_base=name))
        )
        if database.count(tables.collections, tables.collections.c.knowledge_base == name):
            self._forget_history(bases, [subject.key])
            database.execute(bases.update().filter_by(name=name).values(state="{}", version=subject.version + 1))
        else:
            self._forget(bases, [subject.key])

    def _erase_entities(self, erased: Erased, base: str, ids: Collection[str], for_good: bool = False) -> None:
        """`for_good` keeps runs from discovering them again in the same mentions."""
        database, entities, doubts = self._database, tables.entities, tables.doubts
        found = entities_named(database, base, set(with_merged(ids, merged_into(database, base))))
        for some in chunks(found):
            self._forget_verdicts(about(ENTITY, base, some))
            naming = doubts.c.candidate.in_(some) | doubts.c.linked.in_(some)
            database.execute(doubts.delete().filter_by(scope=base).where(naming))
        self._forget(entities, [entity.key for entity in found.values()])
        erased.entities += len(found)
        _unlink(database, base, found.keys(), for_good)

    def _forget_verdicts(self, where: sa.ColumnElement[bool]) -> None:
        self._forget(tables.verdicts, self._database.column(sa.select(tables.verdicts.c.key).where(where)))

    def _forget(self, table: sa.Table, keys: list[int]) -> None:
        self._forget_history(table, keys)
        for some in chunks(keys):
            self._database.execute(table.delete().where(table.c.key.in_(some)))

    def _forget_history(self, table: sa.Table, keys: list[int]) -> None:
        self._forget_messages(table, keys)
        for some in chunks(keys):
            self._database.execute(tables.revisions.delete().where(_revisions_of(table, some)))

    def _forget_messages(self, table: sa.Table, keys: list[int]) -> None:
        """Those of the changes that touched these rows, which they may quote."""
        for some in chunks(keys):
            touching = tables.changes.c.key.in_(sa.select(tables.revisions.c.change).where(_revisions_of(table, some)))
            self._database.execute(tables.changes.update().where(touching).values(message="(erased)"))

    def _discard(self, digests: set[str]) -> int:
        """Delete those of the files that nothing else needs."""
        unused = digests - {digest for _, digest in files_of(self._database)}
        for some in chunks(digests):
            unused -= set(
                self._database.column(sa.select(tables.sources.c.sha256).where(tables.sources.c.sha256.in_(some)))
            )
        blobs.discard(self._database, unused)
        return len(unused)


def replies_folder(database: Database) -> Path:
    """Where a run keeps the replies of language models, which quote documents."""
    if database.file:
        return database.file.with_name("replies")
    return platformdirs.user_cache_path("verbale") / "replies" / str(project_row(database)["uuid"])


def finish_erasing(database: Database) -> None:
    """Rewrite the files after an erasure, also after one that was interrupted."""
    if pending := database.counters().get(_UNSCRUBBED):
        if (replies := replies_folder(database)).exists():
            shutil.rmtree(replies)
        database.scrub()
        database.execute(tables.counters.delete().filter_by(name=_UNSCRUBBED, value=pending))


def _revisions_of(table: sa.Table, keys: list[int]) -> sa.ColumnElement[bool]:
    return (tables.revisions.c.kind == kind_of(table)) & tables.revisions.c.subject.in_(keys)


def _unlink(database: Database, base: str, ids: Collection[str], for_good: bool) -> None:
    """Take links out of every version of the sets of a knowledge base's collections, making no new version."""
    sets, revisions = tables.sets, tables.revisions

    def unlinked(state: State) -> State:
        gone = [key for key, item in state.items() if key.startswith("mention:") and item.get("entity") in ids]
        return state | {key: linked(state[key], None) for key in gone}

    documents = (
        sa.select(tables.documents.c.key).join(tables.collections).where(tables.collections.c.knowledge_base == base)
    )
    for batch in batches(database, sets, sets.c.document.in_(documents), sets.c.state.contains('"entity"')):
        changed = [(each, Delta.between(each.state, unlinked(each.state))) for each in batch]
        changed = [(each, delta) for each, delta in changed if delta.replaced]
        for subject, _ in changed:
            if for_good:
                Corrections.note(subject, unlinked(subject.state))
            subject.state = unlinked(subject.state)
            row = {"state": limits.to_json(subject.state), "corrections": subject["corrections"]}
            database.execute(sets.update().filter_by(key=subject.key).values(**row))
        derived.follow(database, sets, changed)
    theirs = revisions.c.subject.in_(sa.select(sets.c.key).where(sets.c.document.in_(documents)))
    past = sa.select(revisions).filter_by(kind=kind_of(sets)).where(theirs, revisions.c.before.contains('"entity"'))
    for kind, key, version, _, before in database.rows(past):
        delta = msgspec.json.decode(before, type=Delta)
        if (replaced := unlinked(delta.replaced)) != delta.replaced:
            revision = revisions.update().filter_by(kind=kind, subject=key, version=version)
            database.execute(revision.values(before=limits.to_json(Delta(replaced, delta.added))))
