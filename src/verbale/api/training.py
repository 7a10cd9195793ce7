"""Learning a schema from examples."""

import random
from itertools import chain
from pathlib import Path

from verbale.api.files import Inputs, SchemaSource, readable, stream
from verbale.core.errors import InputError
from verbale.core.labels import infer_schema
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema_file import load_schema
from verbale.models.folder import Model, new_folder, save_trained_on
from verbale.readers import Columns
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES, Options, Preset
from verbale.training.selection import sample_unlabelled, usable_examples


def train(
    examples: Inputs,
    output: str | Path,
    *,
    schema: SchemaSource | None = None,
    preset: Preset = "accurate",
    unlabelled: Inputs | None = None,
    encoder: str | Path = DEFAULT_ENCODER,
    layers: int | None = None,
    minutes: float = DEFAULT_MINUTES,
    epochs: float | None = None,
    seed: int = 0,
    columns: Columns | None = None,
) -> Model:
    """Learn a schema from labelled examples, and save the model in the folder `output`.

    With no `schema`, it is inferred from the examples. `minutes` bounds the time, and `epochs` sets the passes over
    the examples within it. Examples that cannot be read are logged and left out.
    """
    options = Options(preset, str(encoder), layers, minutes, epochs, seed)
    if preset == "fast" and unlabelled is None:
        raise InputError("The fast preset learns from unlabelled text: name some with --unlabelled.")
    given = None if schema is None else load_schema(schema)
    with new_folder(Path(output)) as folder:
        documents = list(stream(examples, given, columns, [output], examples=True))
        labelled = list(readable(documents, "examples"))
        final = given or infer_schema(labelled)
        if given is None:
            log.info("Labels found in the examples: %s.", ", ".join(final.labels()))
        usable = usable_examples(labelled, final, options)
        pool: list[Document] = []
        if unlabelled is not None:
            texts = readable(stream(unlabelled, None, columns, [output], examples=False), "unlabelled text")
            pool = sample_unlabelled(texts, random.Random(seed))

        from verbale.training.recipe import Recipe  # PyTorch takes seconds to load, so the checks come first

        Recipe(usable, final, options, folder).run(pool, unreadable=len(documents) - len(labelled))
        save_trained_on(folder, (document.text for document in chain((e.document for e in usable), pool)))
    return Model(output)
