"""The members of a committee that need no training. Their patterns take a while to compile, so they load late."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.core.converting import converted
from verbale.core.errors import InputError
from verbale.core.extractor import Extractor
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.extraction.rules import Rules
from verbale.recognition import built_in

_CONVERSION = 1  # raise it when `convert_recogniser` would give other files


def with_built_in(annotators: Annotators) -> Annotators:
    """A built-in schema of entities that has no model gets the built-in recogniser. A recogniser needs no schema."""
    if annotators.recognisers:
        return replace(annotators, schema=annotators.schema or built_in.SCHEMAS[0])
    has_model = annotators.members > len(annotators.rules)
    if has_model or not annotators.schema or load_schema(annotators.schema).name not in built_in.SCHEMAS:
        return annotators
    return replace(annotators, recognisers=(built_in.BUILT_IN,))


def needs_no_model(schema: Schema) -> bool:
    """Whether keywords can find its events and code their values."""
    return any(kind.values and (kind.keywords or not kind.roles) for kind in schema.events.values())


def recognisers(names: Sequence[str], schema: Schema, rules: Sequence[Rules], threads: int | None) -> list[Extractor]:
    """A network for each name, then the patterns and the gazetteer, where the schema has a use for them."""
    if not names:
        return []
    from verbale.recognition.gazetteer import Gazetteer
    from verbale.recognition.network import NetworkRecogniser
    from verbale.recognition.patterns import Patterns

    members: list[Extractor] = [
        NetworkRecogniser(Path(name).name, _folder(name), schema, threads)
        for name in names
        if name != built_in.NO_NETWORK
    ]
    if (patterns := Patterns(schema)).schema.entities:
        members.append(patterns)
    if (person := schema.heading("PER")) in schema.entities:
        members.append(Gazetteer(person, schema, [name for own in rules for name in own.words.get(person, ())]))
    if not members:
        raise InputError(f"With no network, nothing can find the labels of the schema {schema.name}.")
    return members


def vote_weights(rules: Sequence[Rules]) -> dict[str, float]:
    return {member.name: built_in.RULES_VOTE for member in rules} | built_in.VOTES


def finished(extractor: Extractor, annotators: Annotators) -> Extractor:
    if not extractor.schema.entities:
        return extractor
    from verbale.recognition.finishing import Finished

    return Finished(extractor, bool(annotators.recognisers) or extractor.schema.name in built_in.SCHEMAS)


def _folder(name: str) -> Path:
    def convert(folder: Path) -> None:
        from verbale.training.recognition.conversion import convert_recogniser

        convert_recogniser(name, folder)

    if name == built_in.BUILT_IN:
        source: object = hashlib.sha256(built_in.WEIGHTS.read_bytes()).hexdigest()
    else:  # a folder's model may have been trained again
        source = max((path.stat().st_mtime_ns for path in Path(name).glob("*")), default=None)
    return converted("recognisers", name, (_CONVERSION, source), convert)
