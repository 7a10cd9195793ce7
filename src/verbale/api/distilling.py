"""Teaching a small model with the labels of an LLM or a committee."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from verbale.api.extracting import extract
from verbale.api.files import Inputs, Summary, each_of
from verbale.api.teams import Team
from verbale.api.training import train
from verbale.core.errors import InputError
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document
from verbale.models.folder import Model
from verbale.readers import Columns
from verbale.training.options import Options
from verbale.writers import write_documents


class Distilled(NamedTuple):
    """`labelling` counts the documents that the teachers were given, and those that they failed on."""

    model: Model
    labelling: Summary


def distil(
    inputs: Inputs,
    output: str | Path,
    model: Any = None,
    *,
    labels: str | Path | None = None,
    unlabelled: Inputs | None = None,
    columns: Columns | None = None,
    **options: Any,
) -> Distilled:
    """Label `inputs` as `extract` does, and `train` on those labels and on the examples, which weigh more.

    `options` are those of both. `labels` is a file to keep the labels in. The fast preset's `unlabelled` text is the
    inputs unless it is given.
    """
    training = {field.name: options.pop(field.name) for field in fields(Options) if field.name in options}
    if training.get("preset") == "fast" and unlabelled is None:
        unlabelled = inputs = list(each_of(inputs))
    team, labelling = Team.of(model, columns=columns, **options), Summary()
    found = extract(inputs, team, columns=columns, skip=[output, *filter(None, [labels])])
    kinds = {"mentions": team.schema.entities, "events": team.schema.events}
    unwanted = {kind: None for kind, types in kinds.items() if not types}  # the inputs may have had labels of their own

    def examples() -> Iterator[Document]:
        """Runs only once `train` has checked its own options, so that a mistake in them costs no call to an LLM."""
        with progress_bar(iterable=labelling.watch(found), desc="Labelling", unit=" documents") as counted:
            written, kept = tee(counted)
            if labels:
                write_documents(written, labels, team.schema)
            taught = [replace(document, warnings=[], **unwanted) for document in kept if not document.failed]
        if not taught:
            raise InputError("No document could be labelled, so there is nothing to learn from.")
        log.info("Learning from the labels of %d documents, and from %d examples.", len(taught), len(team.examples))
        yield from (*taught, *team.examples)

    student = train(examples(), output, schema=team.schema, unlabelled=unlabelled, columns=columns, **training)
    return Distilled(student, labelling)
