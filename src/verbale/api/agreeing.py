"""Agreement between annotators: on files, and on a project's annotation sets."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from verbale.api.embedding import NO_EMBEDDER, load_embedder
from verbale.api.files import Inputs, SchemaSource, stream
from verbale.api.project import Project, ProjectSource, opened
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema_file import load_schema
from verbale.models.embedder import DEFAULT_EMBEDDER
from verbale.readers import Columns
from verbale.scoring.agreement import agreement_of
from verbale.scoring.agreement_results import Agreement
from verbale.scoring.agreement_values import Embed
from verbale.store.location import is_project
from verbale.store.reviewing.sides import Between, sides_in_review, sides_in_sets
from verbale.store.settings import load_settings


def agreement(
    *annotators: Inputs | Project | Mapping[str, Inputs],
    sets: Sequence[str] = (),
    between: Between | None = None,
    collection: str | None = None,
    schema: SchemaSource | None = None,
    embedder: str | Path | None = None,
    columns: Columns | None = None,
) -> Agreement:
    """How far two or more annotators agree, on the documents with the same ids. Each is a file or some documents;
    a mapping gives them names.

    For one project, name its annotation `sets`, or say `between` whom in its review queue: `people`, a model and
    `blind` reviewers, or a model and `prefilled` reviews. The embedder `none` leaves out the match by meaning.
    """
    given = None if schema is None else load_schema(schema)
    if len(annotators) == 1 and (isinstance(source := annotators[0], Project) or is_project(source)):
        assert isinstance(source, ProjectSource)
        with opened(source) as project:
            settings = load_settings(project.database)
            sides = _in_project(project, sets, between, collection)
        if not all(sides.values()) and between:
            return Agreement([], {}, ["No documents were reviewed in that way yet."])
        return agreement_of(sides, given or settings.schema, _embed(embedder or settings.embedder or NO_EMBEDDER))
    if sets or between or collection:
        raise InputError("--set, --between and --collection are for one project, and not for files.")
    labelled = {name: stream(inputs, given, columns, examples=True) for name, inputs in _named(annotators).items()}
    return agreement_of(labelled, given, _embed(embedder or DEFAULT_EMBEDDER))


def _in_project(
    project: Project, sets: Sequence[str], between: Between | None, collection: str | None
) -> dict[str, list[Document]]:
    if sets and not between:
        return sides_in_sets(project.database, sets, collection)
    if sets or collection or between not in get_args(Between):
        raise InputError("Name two or more annotation sets with --set, or give --between people, blind or prefilled.")
    return sides_in_review(project.database, between or "people")


def _named(annotators: Iterable[Inputs | Project | Mapping[str, Inputs]]) -> dict[str, Inputs]:
    named: dict[str, Inputs] = {}
    for number, each in enumerate(annotators, 1):
        if isinstance(each, Project) or is_project(each):
            raise InputError("A project is compared by itself. Add the other labels to it, with `verbale add --set`.")
        if isinstance(each, Mapping):
            named |= each
        else:
            name = str(each) if isinstance(each, str | Path) else f"annotator {number}"
            named[f"{name} ({number})" if name in named else name] = each
    return named


def _embed(name: str | Path) -> Embed | None:
    """The encoder is loaded only if some strings differ."""
    return None if name == NO_EMBEDDER else partial(_vectors, str(name))


def _vectors(embedder: str, strings: Sequence[str]) -> NDArray[np.float32]:
    return load_embedder(embedder)(strings)
