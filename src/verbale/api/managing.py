"""Looking after a project. `Project` has these operations and many more; these are the ones with a command."""

from collections.abc import Mapping, Sequence

from verbale.api.files import SchemaSource
from verbale.api.project import ProjectSource, opened
from verbale.core.errors import InputError
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.store import checking
from verbale.store.limits import PAGE_SIZE
from verbale.store.records import MAIN, Change, Checked, Erased, Listing, Status, Touched, User


def status(project: ProjectSource) -> Status:
    """How many documents are done, failed and pending."""
    with opened(project) as source:
        return source.status.get()


def check(project: ProjectSource, *, rebuild: bool = False) -> Checked:
    """Verify every text, span, link and kept file. Rebuild the indexes if they are incomplete, or with `rebuild`."""
    with opened(project) as target:
        with target.database.reading():
            faults, documents = list(checking.faults(target.database)), target.status.get().documents
            rebuild = rebuild or not checking.are_indexes_whole(target.database)
        if rebuild:
            checking.rebuild(target.database)
    return Checked(documents, faults, rebuild)


def schema(
    project: ProjectSource,
    new: SchemaSource | None = None,
    *,
    rename: Mapping[str, str] | None = None,
    message: str = "",
) -> Schema | None:
    """The project's schema, after changing it to `new` if that is given. `rename` maps old labels to new ones."""
    if new is None and rename:
        raise InputError("To rename a label, also give the schema that has its new name.")
    loaded = None if new is None else load_schema(new)
    with opened(project) as target:
        return (target.schema.set(loaded, rename=rename, message=message) if loaded else target.schema.get()).schema


def history(
    project: ProjectSource, *, author: str | None = None, offset: int = 0, limit: int = PAGE_SIZE
) -> Listing[Change]:
    """The changes, newest first."""
    with opened(project) as source:
        return source.history.list(author=author, offset=offset, limit=limit)


def undo(project: ProjectSource, change: int, *, message: str = "") -> Touched:
    """Take a change back."""
    with opened(project) as target:
        return target.history.undo(change, message=message)


def erase(
    project: ProjectSource,
    *,
    documents: Sequence[str] | None = None,
    entities: Sequence[str] | None = None,
    collection: str | None = None,
    knowledge_base: str | None = None,
    model: str | None = None,
    message: str = "",
) -> Erased:
    """Erase for good: `documents` of a collection, `entities` of a knowledge base, one of those whole, or a model."""
    for ids in (documents, entities):
        if ids is not None and (not ids or isinstance(ids, str)):  # an empty selection never means everything
            raise InputError("Give a list of one or more ids to erase.")
    if sum(kind != (None, None) for kind in [(documents, collection), (entities, knowledge_base), (model, None)]) != 1:
        raise InputError("Name one thing to erase: documents, a collection, entities, a knowledge base, or a model.")
    with opened(project) as target:
        if documents:
            within = MAIN if collection is None else collection
            return target.erase.documents(documents, collection=within, message=message)
        if entities:
            within = MAIN if knowledge_base is None else knowledge_base
            return target.erase.entities(entities, knowledge_base=within, message=message)
        if collection is not None:
            return target.erase.collection(collection, message=message)
        if knowledge_base is not None:
            return target.erase.knowledge_base(knowledge_base, message=message)
        return target.erase.model(model or "", message=message)


def users(project: ProjectSource) -> list[User]:
    """Those who may use the REST API."""
    with opened(project) as source:
        return source.users.list()
