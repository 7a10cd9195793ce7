"""Which schema to score by."""

from collections.abc import Sequence

from verbale.core.labels import infer_schema
from verbale.core.language import main_language
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import BUILT_IN, load_schema


def implied_schema(gold: Sequence[Document]) -> Schema:
    """The schema of the gold data alone, so that every system is scored alike; a built-in one if the names are its."""
    inferred = infer_schema(gold)
    return next((schema for schema in map(load_schema, BUILT_IN) if _names(schema) == _names(inferred)), inferred)


def language_of(schema: Schema, gold: Sequence[Document]) -> str | None:
    return schema.language or main_language(document.text for document in gold)


def stray_labels(schema: Schema, predicted: Sequence[Document]) -> dict[str, bool]:
    """The labels of predictions that the schema lacks, each with whether it was used as a role."""
    used: dict[tuple[str | None, str], bool] = {}
    for document in predicted:
        used |= {(None, mention.type): False for mention in document.own_mentions}
        used |= {(event.type, role): True for event in document.events or [] for role in event.roles}
        used |= {(None, name): True for name, items in (document.annotation or {}).items() if items}
    strays = {
        name.strip().casefold(): (name.strip(), is_role and bool(schema.events))
        for (event, name), is_role in used.items()
        if not (schema.heading(name) or (event and schema.heading(f"{event}.{name}")))
    }
    return dict(strays.values())


def _names(schema: Schema) -> set[tuple[str, bool]]:
    return {(label.name.casefold(), label.event is None) for label in schema.labels().values()}
