"""Linking in a project: importing a knowledge base, the stage `link` of a run, and its doubts."""

from collections.abc import Sequence
from functools import cache

from verbale.api.linking import LANGUAGES, Entries, entries_in
from verbale.api.project import Project, ProjectSource, opened
from verbale.core.entries import NEW, Entry, Lesson
from verbale.core.progress import progress_bar
from verbale.core.schema import Schema
from verbale.linking import Chat, Decision, Linker, role_mentions
from verbale.store.changes import Changing
from verbale.store.database import Database
from verbale.store.entities.importing import import_entries
from verbale.store.entities.knowledge import entries_of, sightings_of
from verbale.store.entities.linking import Linking, Sheet
from verbale.store.entities.verdicts import ENTITY, standing
from verbale.store.limits import PAGE_SIZE
from verbale.store.records import MAIN, Doubt, Imported, Listing, Touched
from verbale.store.settings import load_settings

_CERTAIN = 0.9  # of a discovered entity's being one that was imported later, for a run to merge them by itself


def import_entities(
    project: ProjectSource,
    kb: Entries,
    *,
    knowledge_base: str = MAIN,
    languages: Sequence[str] = LANGUAGES,
    message: str = "",
) -> Imported:
    """Add a knowledge base's entities to a project, or bring them up to date. People's edits are kept."""
    entries: dict[str, Entry] = {}
    for entry in entries_in(kb, languages):
        entries[entry.id] = entries[entry.id].joined(entry) if entry.id in entries else entry
    with opened(project, create=True) as target:
        change = Changing(target.database, target.author, "import entities", message)
        with progress_bar(iterable=entries.values(), desc="Importing", unit=" entities") as counted:
            return import_entries(change, knowledge_base, counted)


def doubts(
    project: ProjectSource, *, knowledge_base: str = MAIN, offset: int = 0, limit: int = PAGE_SIZE
) -> Listing[Doubt]:
    """The links and possible duplicates that wait for a person."""
    with opened(project) as source:
        return source.doubts.list(knowledge_base=knowledge_base, offset=offset, limit=limit)


def decide(project: ProjectSource, doubt: int, same: bool, *, knowledge_base: str = MAIN, message: str = "") -> Touched:
    """Say whether a doubt's candidate is the same entity."""
    with opened(project) as target:
        return target.doubts.decide(doubt, same, knowledge_base=knowledge_base, message=message)


def link_pending(project: Project) -> None:
    """Each batch is linked under the write lock, by linkers that know all that was saved before it."""
    database, settings = project.database, load_settings(project.database)
    task = Linking(Changing(database, project.author, "run", "Link entities"), settings)
    if not (task.recipe and (count := task.remaining())):
        return
    linker_of, compared = cache(lambda base: _restored(database, base, settings.schema)), set[tuple[str, str]]()
    with progress_bar(total=count, desc="Linking", unit=" documents") as bar:
        for keys in task.batches():
            for transaction in database.reading, database.writing:  # loading takes long, so first try with no lock
                with transaction():
                    if task.catch_up():
                        linker_of.cache_clear()
                    linkers = {base: linker_of(base) for base in task.bases(keys).values()}
                    if transaction == database.writing:
                        _link_batch(task, keys, linkers, compared)
            bar.update(len(keys))


def _restored(database: Database, base: str, schema: Schema | None) -> Linker:
    linker = Linker(entries_of(database, base), schema)
    for entity, sighting in sightings_of(database, base):
        if entity in linker.memory.entries:
            linker.memory.remember(entity, sighting)
    verdicts = [(each["other"], each.state) for each in standing(database, ENTITY, base)]
    for entity, verdict in verdicts:
        if "name" in verdict:
            linker.memory.decide(verdict["name"], entity, verdict["same"])
    linker.teach([Lesson([each["reasons"]], 0 if each["same"] else None) for _, each in verdicts if "reasons" in each])
    return linker


def _link_batch(task: Linking, keys: list[int], linkers: dict[str, Linker], compared: set[tuple[str, str]]) -> None:
    """A discovered entity that comes by again is compared, once, with those that may have been imported since."""
    sheets, duplicates = task.sheets(keys), []
    for sheet in sheets:
        linker, chat = linkers[sheet.base], Chat(sheet.chat, sheet.participants) if sheet.chat else None
        for decision in linker.link(sheet.document, sheet.mentions(role_mentions(sheet.document, linker.schema)), chat):
            _note(sheet, decision, linker)
            id = decision.mentions[0].entity
            if id and id.startswith(NEW) and (sheet.base, id) not in compared:
                compared.add((sheet.base, id))
                if (twin := linker.twin(decision)) and task.discovered(sheet.base, {id}):
                    sheet.doubt(decision.mentions, id, twin, linker.weighed(twin), is_duplicate=True)
                    duplicates += [(sheet.base, id, twin.entity)] * (twin.probability >= _CERTAIN)
    task.save(keys, sheets)
    for base, id, twin_id in duplicates:
        if task.absorb(base, id, twin_id):
            linkers[base].memory.forget(id)


def _note(sheet: Sheet, decision: Decision, linker: Linker) -> None:
    sheet.sightings.append((decision.mentions[0], decision.sighting))
    if decision.mentions[0].entity:
        return
    if decision.entity:
        sheet.link(decision.mentions, decision.entity)
    sheet.founded += [decision.new] if decision.new else []
    for candidate in decision.doubts:
        sheet.doubt(decision.mentions, decision.entity, candidate, linker.weighed(candidate), bool(decision.new))
