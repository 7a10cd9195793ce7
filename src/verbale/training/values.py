"""The part of a model that codes values. Where the examples have no spans, it is the whole model."""

import time
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import msgspec

from verbale.coding.gazetteer import built_in
from verbale.coding.teaching import teach
from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.models.folder import CODING, save_description
from verbale.models.manifest import FORMAT, Manifest, Training
from verbale.training.options import Options
from verbale.training.selection import MIN_EXAMPLES


def learn_values(
    documents: Sequence[Document], schema: Schema, options: Options, folder: Path, has_spans: bool, unreadable: int
) -> Options:
    """Returns the options with the time that is left for the spans."""
    started = time.monotonic()
    coded = sum(any(event.values for event in document.events or []) for document in documents)
    if not has_spans and coded < MIN_EXAMPLES:
        raise InputError(f"Training needs at least {MIN_EXAMPLES} examples with values or spans; found {coded}.")
    lessons = teach(documents, schema, built_in(), options.seed, spots=not has_spans)
    (folder / CODING).write_bytes(msgspec.json.encode(lessons))
    seconds = round(time.monotonic() - started)
    if has_spans:
        return replace(options, minutes=max(options.minutes - seconds / 60, options.minutes / 2))
    if not lessons.variables:
        raise InputError("No example has a value that its text reveals, so there is nothing to learn.")
    log.info("The examples have no spans, so the model only codes values.")
    quality = {name: {"right": own.right, "majority": own.majority} for name, own in lessons.variables.items()}
    training = Training(
        version("verbale"), options.preset, "", options.seed, coded, 0, 0, unreadable, seconds, {"values": quality}
    )
    save_description(folder, Manifest(FORMAT, schema, None, None, training), None)
    return options
