"""Triage of files: marking what is irrelevant, and what is a copy."""

import tempfile
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from verbale.api.embedding import NO_EMBEDDER, load_embedder
from verbale.api.files import Inputs, readable, stream
from verbale.core.chats import is_chat, is_in_chat
from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.triage import COPY_OF, DEFAULT_RECALL, RELEVANCE, SET_ASIDE, Estimate, Rules
from verbale.core.words import plain
from verbale.models.embedder import DEFAULT_EMBEDDER
from verbale.readers import Columns
from verbale.retrieval.passages import embed_texts, unpack
from verbale.triaging import Sieve
from verbale.triaging.copies import Originals, fingerprints
from verbale.triaging.relevance import CHARACTERS, Classifier, Example, Vectors

_LABELS = ("relevant", "rilevante", "pertinente", "label", "etichetta", "class", "classe", "category", "categoria")
_YES = ("yes", "y", "si", "true", "vero", "1", "1.0", "relevant", "rilevante", "pertinente")
_NO = ("no", "n", "false", "falso", "0", "0.0", "irrelevant", "not relevant", "irrilevante", "non rilevante")
_BATCH = 200


def triage(
    inputs: Inputs,
    *,
    require: Sequence[str] = (),
    exclude: Sequence[str] = (),
    examples: Inputs | None = None,
    label: str | None = None,
    relevant: Sequence[str] = (),
    recall: float | None = None,
    embedder: str = DEFAULT_EMBEDDER,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> Iterator[Document]:
    """Stream every document, with `set_aside`, `copy_of` and `relevance` in its `meta` where they apply.

    One must have a keyword that is `require`d, if any is, and none that is `exclude`d. `examples` teach a classifier
    that keeps the share `recall` of relevant documents. Their field `label` says yes or no, or has categories of which
    some are `relevant`; without one, those that have an event are relevant.
    """
    if not examples and (label or relevant or recall):
        raise InputError("A label and a recall need --examples to learn from.")
    rules = Rules(list(require), list(exclude), recall or DEFAULT_RECALL)
    documents, vectors_of, classifier = stream(inputs, None, columns, skip, examples=False), None, None
    if examples and rules.recall:
        vectors_of = vectors_by(embedder)
        classifier = Classifier(read_examples(examples, label, relevant, columns), rules.recall, vectors_of)
        report(classifier.estimate)
    return _triaged(documents, Sieve(rules, classifier), vectors_of)


def is_triaged(document: Document) -> bool:
    """A chat is evidence as a whole, and its messages repeat each other with no copying."""
    return not (document.failed or is_chat(document.meta) or (document.parent and is_in_chat(document.meta)))


def read_examples(inputs: Inputs, label: str | None, relevant: Sequence[str], columns: Columns | None) -> list[Example]:
    """Those whose label is blank are left out."""
    documents = list(readable(stream(inputs, None, columns, examples=False), "examples"))
    fields = {_plain(name): name for document in documents for name in document.meta}
    field = next((fields[name] for name in ([_plain(label)] if label else _LABELS) if name in fields), None)
    if field is None:
        if label or relevant or not any(document.events for document in documents):
            raise InputError(f"Name the examples' field for relevance with --label. They have: {', '.join(fields)}.")
        return [Example(document, bool(document.events)) for document in documents if document.events is not None]
    pairs = [(document, _plain(document.meta.get(field))) for document in documents]
    values, wanted = {value for _, value in pairs if value}, {_plain(value) for value in relevant}
    if not (wanted <= values if wanted else values <= {*_YES, *_NO}):
        listed = ", ".join(f"`{value:.40}`" for value in sorted(values)[:20])
        raise InputError(f"Say with --relevant which values of `{field}` are relevant. It has: {listed}.")
    if wanted:
        return [Example(each, value in wanted, "" if value in wanted else value) for each, value in pairs if value]
    return [Example(each, value in _YES) for each, value in pairs if value]


def vectors_by(embedder: str) -> Vectors:
    if embedder == NO_EMBEDDER:
        return None
    return lambda documents: [
        unpack(each)[1] for each in embed_texts([one.text[:CHARACTERS] for one in documents], load_embedder(embedder))
    ]


def report(estimate: Estimate) -> None:
    log.info(
        "Learned relevance from %s examples. To keep %.0f%% of what is relevant, expect %.0f%% of what is kept to be.",
        *(f"{estimate.examples:,}", 100 * estimate.recall, 100 * estimate.precision),
    )


def _plain(value: object) -> str:
    return "" if value is None else plain(" ".join(str(value).split()))


def _triaged(documents: Iterator[Document], sieve: Sieve, vectors_of: Vectors) -> Iterator[Document]:
    with tempfile.TemporaryFile() as shelf:  # the texts so far, each known by its id, its place and its size

        def shelved(document: Document) -> tuple[str, int, int]:
            return document.id, shelf.seek(0, 2), shelf.write(document.text.encode())

        def text_of(key: tuple[str, int, int]) -> str:
            shelf.seek(key[1])
            return shelf.read(key[2]).decode()

        originals = Originals(text_of)
        while batch := list(islice(documents, _BATCH)):
            findings = iter(sieve(list(filter(is_triaged, batch)), vectors_of))
            for document in batch:
                if is_triaged(document):
                    finding, match = (
                        next(findings),
                        originals.match(shelved(document), document.text, fingerprints(document.text)),
                    )
                    said = {SET_ASIDE: finding.reason, RELEVANCE: finding.relevance, COPY_OF: match and match[0][0]}
                    meta = {name: value for name, value in document.meta.items() if name not in said}
                    document = replace(
                        document, meta=meta | {name: own for name, own in said.items() if own is not None}
                    )
                yield document
            originals.added.clear()
