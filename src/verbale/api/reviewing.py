"""The review queue. `Project.reviews` has all of its operations; these are the ones with a command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from verbale.api.files import Inputs, stream, write
from verbale.api.project import Project, ProjectSource, opened
from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.grounding import ground_typed
from verbale.readers import Columns
from verbale.store.records import MAIN, Failure
from verbale.store.reviewing.plan import Plan
from verbale.store.reviewing.records import Batch, Outcome, Quality, Task


def queue(
    project: ProjectSource,
    count: int = 10,
    *,
    task: Task = "review",
    collection: str | None = None,
    output: str | Path | None = None,
    **options: Any,
) -> Batch:
    """Take the next documents to review. Those that the author holds already come first.

    They are also written to any `output`, which must be a new file; `options` are those of `write`.
    """
    if output and Path(output).exists():
        raise InputError(
            f"{output} exists, and may hold corrections. Hand it back with `verbale review`, or name another."
        )
    with opened(project) as target:
        batch = target.reviews.take(count, task=task, collection=collection)
        if output and batch.items:
            if len({item.collection for item in batch.items}) > 1:
                raise InputError("A file holds the documents of one collection. Name it with --collection.")
            documents = (replace(item.document, sets=item.opinions) for item in batch.items)
            write(documents, output, schema=target.schema.get().schema, **options)
        return batch


def review(
    project: ProjectSource,
    corrected: Inputs = (),
    *,
    accept: Sequence[str] = (),
    not_relevant: Sequence[str] = (),
    skip: Sequence[str] = (),
    collection: str = MAIN,
    columns: Columns | None = None,
    message: str = "",
) -> list[Outcome | Failure]:
    """Hand back documents: `corrected` ones with all their labels, and others by id. Each succeeds or fails alone."""
    if not (corrected or accept or not_relevant or skip):
        raise InputError("Name a file of corrected documents, or ids with --accept, --not-relevant or --skip.")
    with opened(project) as target:
        reviews, schema, results = target.reviews, target.schema.get().schema, list[Outcome | Failure]()

        def attempt(id: str, action: Any, *arguments: Any, **options: Any) -> None:
            try:
                results.append(action(*arguments, collection=collection, **options))
            except (InputError, ConflictError, NotFoundError) as error:
                results.append(Failure(collection, id, "review", str(error)))

        for document in stream(corrected, schema, columns, examples=True):
            attempt(document.id, _submit, target, document, schema, message=message)
        for id in accept:
            attempt(id, reviews.submit, id, message=message)
        for id in not_relevant:
            attempt(id, reviews.dismiss, id, message=message)
        for id in skip:
            attempt(id, reviews.skip, id)
        return results


def review_plan(project: ProjectSource, *, message: str = "", **changes: Any) -> Plan:
    """The plan for review, after any changes to its `order` and its shares: `blind`, `double` and `audit`."""
    with opened(project) as target:
        return target.reviews.plan(message=message, **changes)


def quality(project: ProjectSource) -> Quality:
    """What review has shown: progress, pace, acceptance by field, and the model's error rate."""
    with opened(project) as source:
        return source.reviews.quality()


def _submit(project: Project, document: Document, schema: Schema | None, collection: str, message: str) -> Outcome:
    if document.failed:
        raise InputError(document.error or "It could not be read.")
    is_filled = document.mentions or document.events or any((document.annotation or {}).values())
    if not document.labelled or ("row" in document.meta and not is_filled):  # a blank row may just not be done yet
        raise InputError(f'{document.id} has no labels. If that is right, --accept it, or give it `"events": []`.')
    if project.documents.get(document.id, collection=collection).document.text != document.text:
        raise InputError(f"The text differs from that of {document.id}, and a document's text never changes.")
    grounded = ground_typed(document, schema) if schema else document
    if document.annotation and (lost := [each for each in grounded.rejects if not each.span]):
        raise InputError(f'{document.id}: {lost[0].label} "{lost[0].text}" is {lost[0].reason}.')
    return project.reviews.submit(document.id, grounded.layer, collection=collection, message=message)
