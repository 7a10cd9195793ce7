"""Triage in a project: its rules and examples, and the stage `triage` of a run."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from verbale.api.adding import add
from verbale.api.files import Inputs
from verbale.api.project import Project, ProjectSource, opened
from verbale.api.triaging import is_triaged, read_examples, report, vectors_by
from verbale.core.errors import InputError
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document
from verbale.core.triage import DEFAULT_RECALL, Rules
from verbale.readers import Columns
from verbale.retrieval.passages import unpack
from verbale.store.changes import Changing
from verbale.store.documents import annotated_documents
from verbale.store.records import MAIN
from verbale.store.settings import load_settings, save_settings
from verbale.store.triaging.stage import Triaging, labels
from verbale.store.triaging.triage import Overview
from verbale.triaging import Sieve
from verbale.triaging.copies import Originals, fingerprints
from verbale.triaging.relevance import Classifier, Example, Vectors

_MOST_EXAMPLES = 5_000
_GROWTH = 0.1  # of the examples, after which every document is judged again


def sift(
    project: ProjectSource,
    *,
    require: Sequence[str] | None = None,
    exclude: Sequence[str] | None = None,
    recall: float | None = None,
    examples: Inputs | None = None,
    label: str | None = None,
    relevant: Sequence[str] = (),
    keep: Sequence[str] = (),
    set_aside: Sequence[str] = (),
    not_copy: Sequence[str] = (),
    reset: bool = False,
    collection: str = MAIN,
    columns: Columns | None = None,
    message: str = "",
) -> Overview:
    """Change a project's rules of triage, which the next run applies, or decide on documents by id.

    The rules and `examples` are as for `triage`, and the examples become documents of the `collection`. Rules that are
    not given stay as they are, unless they are `reset`.
    """
    with opened(project) as target:
        old = Rules() if reset else target.triage.overview().rules
        rules = Rules(
            old.require if require is None else list(require),
            old.exclude if exclude is None else list(exclude),
            recall or old.recall or (DEFAULT_RECALL if examples else None),
        )
        if examples:
            taught = read_examples(examples, label, relevant, columns)
            added = add(target, [example.document for example in taught], collection=collection, message=message)
            failed = {failure.id for failure in added.failures}
            said = {each.document.id: (each.relevant, each.kind) for each in taught if each.document.id not in failed}
            target.triage.teach(said, collection=collection, message=message)
        with target.database.writing():
            said = dict.fromkeys(keep, (True, "")) | dict.fromkeys(set_aside, (False, ""))
            target.triage.teach(said, collection=collection, message=message)
            for id in not_copy:
                target.triage.decide(id, copy=False, collection=collection, message=message)
            return target.triage.set_rules(rules, message=message)


def triage_pending(project: Project) -> None:
    """The classifier is never stored: it is quick to learn, and so follows every decision and erasure."""
    database, settings = project.database, load_settings(project.database)
    task, known, last = Triaging(database, settings), labels(database), settings.relevance
    is_stale = not last or abs(min(len(known), _MOST_EXAMPLES) - last.examples) >= _GROWTH * last.examples
    classifier = None
    if settings.triage.recall and (is_stale or task.remaining()):
        documents = annotated_documents(database, sorted(known)[-_MOST_EXAMPLES:])
        try:
            examples = [Example(document, *known[key]) for key, document in documents.items()]
            classifier = Classifier(examples, settings.triage.recall, _stored_vectors(task, documents))
        except InputError as error:
            log.warning("%s Until then, nothing is set aside as unlikely.", error)
        if is_stale or not classifier:
            with database.writing():
                settings = replace(load_settings(database), relevance=classifier.estimate if classifier else None)
                save_settings(Changing(database, project.author, "run", "Learn relevance"), settings)
            task = Triaging(database, settings)
        if classifier:
            report(classifier.estimate)
    sieve = Sieve(settings.triage, classifier)
    with progress_bar(total=task.remaining(), desc="Triage", unit=" documents") as bar:
        for batch in task.pending():
            documents = {key: document for key, document in batch if is_triaged(document)}
            findings = sieve(list(documents.values()), _stored_vectors(task, documents) if classifier else None)
            prints = {key: fingerprints(documents[key].text) for key in task.uncompared(documents)}
            with database.writing():
                compared = _compared(task, documents, prints)
                task.save([key for key, _ in batch], dict(zip(documents, findings, strict=True)), *compared)
            bar.update(len(batch))


def _stored_vectors(task: Triaging, documents: dict[int, Document]) -> Vectors:
    if not task.settings.embedder:
        return None
    stored = {id(documents[key]): unpack(each)[1] for key, each in task.embedded(documents).items()}
    embed = vectors_by(task.settings.embedder)

    def vectors_of(wanted: Sequence[Document]) -> list[NDArray[np.int8]]:
        assert embed
        return [stored[id(each)] if id(each) in stored else embed([each])[0] for each in wanted]  # added since

    return vectors_of


def _compared(
    task: Triaging, documents: dict[int, Document], prints: dict[int, list[int]]
) -> tuple[list[tuple[int, int]], dict[int, tuple[int, float]]]:
    """The fingerprints of the new originals, and the original of each new copy."""
    text_of, copies = cache(task.text_of), {}
    collections = task.uncompared(prints)  # again, now that no other run can write
    indexes = {
        name: Originals(text_of, task.sharing(name, {each for own in prints.values() for each in own}))
        for name in set(collections.values())
    }
    for key, name in sorted(collections.items()):
        if match := indexes[name].match(key, documents[key].text, prints[key]):
            copies[key] = match
    return [row for index in indexes.values() for row in index.added], copies
