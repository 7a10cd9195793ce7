"""Grouping the documents in files by incident."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

from verbale.api.embedding import load_embedder
from verbale.api.files import Inputs, SchemaSource, readable, stream
from verbale.core.errors import InputError
from verbale.core.incidents import gold_incidents
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.grouping.files import Pile, Profiler
from verbale.grouping.fitting import from_examples
from verbale.grouping.profiles import IsPlace, Profile, profile_of
from verbale.grouping.reports import Report
from verbale.grouping.weights import Weights, default_weights
from verbale.linking.kinds import Kind, role_type
from verbale.models.llm import LLM, Client
from verbale.readers import Columns
from verbale.retrieval.passages import to_bytes
from verbale.scoring.incidents import set_f1


def group(
    inputs: Inputs,
    *,
    examples: Inputs = (),
    meaning: bool = True,
    llm: LLM | None = None,
    cache: str | Path | None = None,
    schema: SchemaSource | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> Iterator[Document]:
    """The documents, with `incident` filled on their events and `incidents` on themselves.

    Any that they come with are replaced unseen. `examples` are documents that people have grouped, to fit the weights
    to. `meaning` uses the sentence encoder. An `llm` judges the doubtful pairs, and `cache` keeps its replies.
    """
    client, profiled = (
        Client(llm, cache) if llm else None,
        profiler(None if schema is None else load_schema(schema), meaning),
    )
    documents = stream(inputs, None, columns, skip, examples=False)
    weights = _fitted(stream(examples, None, columns, examples=False), profiled) if examples else default_weights()
    return _grouped(documents, profiled, weights, client)


def places_in(schema: Schema | None) -> IsPlace:
    return cache(lambda event, role: role_type(event, role, schema) == Kind.PLACE.value)


def profiler(schema: Schema | None, meaning: bool) -> Profiler:
    is_place = places_in(schema)

    def profiles(reports: Sequence[Report]) -> list[Profile]:
        leads = [report.lead for report in reports]
        vectors = map(bytes, to_bytes(load_embedder()(leads))) if meaning and leads else (b"" for _ in leads)
        return [profile_of(report, vector, is_place) for report, vector in zip(reports, vectors, strict=True)]

    return profiles


def _grouped(
    documents: Iterator[Document], profiled: Profiler, weights: Weights, client: Client | None
) -> Iterator[Document]:
    with progress_bar(iterable=documents, desc="Reading", unit=" documents") as counted:
        pile = Pile(counted, profiled, client)
    incidents = set[str]()
    for document in pile.grouped(weights):
        incidents.update(document.incidents)
        yield document
    log.info("Reports: %s. Incidents: %s.", f"{len(pile):,}", f"{len(incidents):,}")
    if client:
        log.info("The judge: %s.", client.usage)


def _fitted(examples: Iterator[Document], profiled: Profiler) -> Weights:
    labelled = [(each, truths) for each in readable(examples, "examples") if (truths := _truths(each))]
    pile = Pile((each for each, _ in labelled), profiled)
    given = (
        pair
        for reports, (_, own) in zip(pile.reports, labelled, strict=True)
        for pair in zip(reports, own, strict=False)
    )
    incidents = [incident for _, incident in sorted(dict(given).items())]
    if not 1 < len(set(incidents)) < len(incidents):
        raise InputError(
            "The examples must tell of two incidents or more, and of one of them more than once. Name each document's "
            "in `incidents` or `meta.incident_id`, or in a column `incident_id`; where it has several events, in their "
            "`incident`."
        )
    return from_examples(
        pile.clustering(), incidents, default_weights(), lambda found: set_f1(incidents, found.tolist())
    )


def _truths(document: Document) -> list[str]:
    """The incident of each of its reports; none unless all are known."""
    if len(events := document.events or []) < 2:
        return gold_incidents(document)[:1]
    given = [event.incident for event in events if event.incident]
    return given if len(given) == len(events) else []
