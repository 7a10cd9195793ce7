"""Learning a schema from examples."""

import random
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from verbale.api.annotators import Annotators
from verbale.api.extractors import choose_extractor
from verbale.api.files import Inputs, SchemaSource, each_of, readable, stream
from verbale.api.project import Project, opened
from verbale.coding.gazetteer import built_in
from verbale.coding.variables import with_places
from verbale.core.errors import InputError
from verbale.core.labels import infer_schema, labels_of
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.models.folder import Model, new_folder, save_trained_on
from verbale.readers import Columns
from verbale.store.location import is_project
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES, Options, Preset
from verbale.training.selection import sample_unlabelled, usable_examples
from verbale.training.values import learn_values


def train(
    examples: Inputs | Project,
    output: str | Path | None = None,
    *,
    schema: SchemaSource | None = None,
    preset: Preset = "accurate",
    unlabelled: Inputs | Project | None = None,
    encoder: str | Path = DEFAULT_ENCODER,
    layers: int | None = None,
    minutes: float = DEFAULT_MINUTES,
    epochs: float | None = None,
    seed: int = 0,
    columns: Columns | None = None,
) -> Model:
    """Learn a schema from labelled examples, and save the model in the folder `output`.

    With no `schema`, it is inferred from the examples. `minutes` bounds the time, and `epochs` sets the passes over
    the examples within it. Examples that cannot be read are logged and left out. Examples that give values and no
    spans need no network, and take seconds.

    A project among the examples gives its reviewed documents and its schema. With no `output`, the model becomes that
    project's own.
    """
    options = Options(preset, str(encoder), layers, minutes, epochs, seed)
    if preset == "fast" and unlabelled is None:
        raise InputError("The fast preset learns from unlabelled text: name some with --unlabelled.")
    given = None if schema is None else load_schema(schema)
    with ExitStack() as stack:
        files, projects = _open_projects(examples, stack)
        texts, others = _open_projects([] if unlabelled is None else unlabelled, stack)
        if output is None and len(projects) != 1:
            raise InputError("Name a folder for the model with -o.")
        given = given or next(filter(None, (project.schema.get().schema for project in projects)), None)
        for project in projects:
            reviewed = list(project.documents.stream(set="main", reviewed=True, schema=given))
            if not reviewed:
                raise InputError(f"The project {project.name} has no reviewed documents to learn from.")
            files = chain(files, reviewed)
        texts = chain(texts, *(project.documents.stream() for project in others))
        folder = Path(
            output or stack.enter_context(tempfile.TemporaryDirectory(prefix="verbale-", ignore_cleanup_errors=True))
        )
        model = _train(files, None if unlabelled is None else texts, folder, given, options, columns)
        for project in (*projects, *others):
            if output is None and project is projects[0]:
                choose_extractor(project, Annotators(models=(str(folder),)), f"trained on {len(reviewed):,} documents")
            else:
                project.models.remember(model.folder)
    return model


def _open_projects(inputs: Inputs | Project, stack: ExitStack) -> tuple[Iterable[str | Path | Document], list[Project]]:
    """The inputs that are not projects, and those that are."""
    items: Any = [inputs] if isinstance(inputs, Project) else each_of(inputs)
    if not isinstance(items, Sequence):  # a stream of documents
        return items, []
    projects = [item for item in items if isinstance(item, Project) or is_project(item)]
    return [item for item in items if item not in projects], [stack.enter_context(opened(item)) for item in projects]


def _train(
    examples: Inputs,
    unlabelled: Inputs | None,
    output: Path,
    given: Schema | None,
    options: Options,
    columns: Columns | None,
) -> Model:
    with new_folder(output) as folder:
        documents = list(stream(examples, given, columns, [output], examples=True))
        labelled = list(readable(documents, "examples"))
        final = given or infer_schema(labelled)
        has_values = any(kind.values for kind in final.events.values())
        if has_values and given is None:
            final = with_places(final, labelled, built_in())
        if given is None and final.labels():
            log.info("Labels found in the examples: %s.", ", ".join(final.labels()))
        has_spans = not has_values or any(any(labels_of(document, final).values()) for document in labelled)
        usable = usable_examples(labelled, final, options) if has_spans else []
        unreadable = len(documents) - len(labelled)
        if has_values:
            options = learn_values(labelled, final, options, folder, has_spans, unreadable)
        pool: list[Document] = []
        if has_spans and unlabelled is not None:
            texts = readable(stream(unlabelled, None, columns, [output], examples=False), "unlabelled text")
            pool = sample_unlabelled(texts, random.Random(options.seed))
        if has_spans:
            from verbale.training.recipe import Recipe  # PyTorch takes seconds to load, so the checks come first

            Recipe(usable, final, options, folder).run(pool, unreadable=unreadable)
        taught = labelled if has_values else [example.document for example in usable]
        save_trained_on(folder, (document.text for document in chain(taught, pool)))
    return Model(output)
