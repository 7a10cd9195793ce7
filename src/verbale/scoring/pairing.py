"""Pairing gold documents with their predictions, and refusing what cannot give a meaningful score."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from verbale.core.errors import InputError
from verbale.core.records import Document

Pair = tuple[Document, Document]


def pair_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    is_labelled: Callable[[Document], bool] = lambda d: d.labelled,
) -> tuple[list[Pair], list[str]]:
    """Each labelled gold document with its prediction, which is a blank one where none is usable; and warnings."""
    references, predictions = by_id(gold, "gold data"), by_id(predicted, "predictions")
    if failed := [f"{id} ({document.error})" for id, document in references.items() if document.failed]:
        raise InputError(f"Some gold records could not be read: {some(failed)}. Repair or remove them.")
    labelled = {id: document for id, document in references.items() if is_labelled(document)}
    if not labelled:
        raise InputError("The gold data has no labels: it needs `annotation`, `events` or `mentions`.")
    if predictions and not labelled.keys() & predictions.keys():
        raise InputError(
            "The gold data and the predictions have no id in common. "
            f"Gold: {some(list(labelled))}. Predicted: {some(list(predictions))}."
        )
    usable = {id: document for id, document in predictions.items() if is_labelled(document) and not document.failed}
    notes = {
        "Gold documents with no labels, left out": [id for id in references if id not in labelled],
        "Gold documents with no prediction, scored as predicting nothing": [
            id for id in labelled if id not in usable and not (id in predictions and predictions[id].failed)
        ],
        "Failed predictions, scored as predicting nothing": [
            id for id in labelled if id in predictions and predictions[id].failed
        ],
        "Predictions with an id that the gold data lacks, ignored": [id for id in predictions if id not in references],
    }
    pairs = [(document, usable.get(id) or Document(id, document.text)) for id, document in labelled.items()]
    return pairs, [warning(note, ids) for note, ids in notes.items() if ids]


def warning(note: str, names: Sequence[str]) -> str:
    return f"{note}: {len(names):,} ({some(names)})."


def some(names: Sequence[str], shown: int = 3) -> str:
    return ", ".join(names[:shown]) + (", …" if len(names) > shown else "")


def by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    documents = list(documents)
    if repeated := [id for id, count in Counter(document.id for document in documents).items() if count > 1]:
        raise InputError(f"Some ids occur more than once in the {side}: {some(repeated)}. Give each document its own.")
    return {document.id: document for document in documents}
