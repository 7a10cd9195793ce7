"""A project's documents with pseudonyms."""

from collections.abc import Iterator
from itertools import tee

from msgspec.structs import replace

from verbale.api.project import Project
from verbale.api.teams import Team
from verbale.core.errors import InputError
from verbale.core.progress import progress_bar
from verbale.core.records import Document, Mention
from verbale.core.schema import Schema
from verbale.linking.kinds import Kind, kind_of, linked_type
from verbale.store.limits import MAX_PAGE_SIZE
from verbale.store.records import MAIN
from verbale.writers.pseudonyms import pseudonymised, with_title
from verbale.writers.pseudonyms.people import IDENTIFIERS, PERSON, People


def with_pseudonyms(project: Project, collection: str | None, set: str | None, reviewed: bool) -> Iterator[Document]:
    """The built-in recogniser reads every document first, whatever the project's own schema looks for."""
    people, found, schema = People(), dict[tuple[str, str], list[Mention]](), project.schema.get().schema
    chosen = (
        [project.collections.get(collection)] if collection else project.collections.list(limit=MAX_PAGE_SIZE).items
    )

    def documents() -> Iterator[tuple[str, Document]]:
        for each in chosen:
            for document in project.documents.stream(each.name, set=set or MAIN, reviewed=reviewed):
                for mention in document.mentions or ():
                    mention.entity = mention.entity and f"{each.knowledge_base}/{mention.entity}"
                yield each.name, document

    originals, copies = tee(documents())
    recognised = Team.of(schema="entities")(Document(one.id, with_title(one), one.meta) for _, one in copies)
    with progress_bar(
        iterable=zip(originals, recognised, strict=True), desc="Finding people", unit=" documents"
    ) as bar:
        for (scope, document), read in bar:
            if read.failed:
                raise InputError(f"Nothing is exported, since people could not be looked for in {read.error}")
            found[scope, document.id] = _sensitive(document, schema) + _sensitive(read, None)
            people.learn(document, found[scope, document.id])
    return (pseudonymised(document, scope, found[scope, document.id], people) for scope, document in documents())


def _sensitive(document: Document, schema: Schema | None) -> list[Mention]:
    return [
        replace(mention, type=PERSON) if is_person else mention
        for mention in document.mentions or ()
        if (is_person := kind_of(linked_type(mention.type, schema) or "") is Kind.PERSON) or mention.type in IDENTIFIERS
    ]
