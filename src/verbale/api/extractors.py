"""The extractor that a project keeps: its description in the settings, and its files in the database."""

import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import msgspec
from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.project import Project
from verbale.api.recognisers import needs_no_model, with_built_in
from verbale.api.teams import Team
from verbale.core.errors import InputError
from verbale.core.text import text_digest
from verbale.models.folder import Model
from verbale.readers.decoding import decode
from verbale.store.annotating.schemas import change_schema, extended
from verbale.store.changes import Changing
from verbale.store.erasure import replies_folder
from verbale.store.limits import plain_meta
from verbale.store.records import MAIN
from verbale.store.running.models import register_model, unpack_model
from verbale.store.settings import Settings, load_settings, save_settings

_EXAMPLES = 200  # reviewed documents for an LLM's examples to be chosen from


class _Kept(msgspec.Struct):
    """In `annotators`, models are given by id, and rules by their place in `rules`."""

    name: str
    annotators: Annotators
    rules: dict[str, str]


def choose_extractor(
    project: Project, chosen: Annotators, name: str | None = None, change: Changing | None = None
) -> None:
    """The project gains any label of a model that it has never had."""
    if chosen.replies or chosen.examples or chosen.schema:
        raise InputError("A project uses its own schema and examples. For replies, add what `extract` makes of them.")
    database, models = project.database, [Model(folder) for folder in chosen.models]
    names = [name or model.folder.absolute().name for model in models]
    rules = {f"{number}/{Path(path).name}": Path(path) for number, path in enumerate(chosen.rules)}
    with database.writing():
        change, before = change or Changing(database, project.author, "choose extractor", ""), load_settings(database)
        ids = [
            register_model(database, model.folder, own, keep_files=True)
            for model, own in zip(models, names, strict=True)
        ]
        found = tuple(str(Path(each).absolute()) if Path(each).is_dir() else each for each in chosen.recognisers)
        places = msgspec.convert(before.extractor, _Kept).annotators.gazetteer if before.extractor else None
        annotators = replace(chosen, models=tuple(ids), rules=tuple(rules), recognisers=found, gazetteer=places)
        annotators = _allowing(annotators, remote=False)
        names += (
            [llm.model for llm in chosen.llms] + [path.name for path in rules.values()] + [Path(n).name for n in found]
        )
        kept = _Kept(
            ", ".join(names) or "keywords", annotators, {key: decode(own.read_bytes()) for key, own in rules.items()}
        )
        if before.extractor and replace(msgspec.convert(before.extractor, _Kept), name=kept.name) == kept:
            return
        for model in models:
            change_schema(change, extended(load_settings(database), model.schema), {})
        settings = replace(
            load_settings(database), extractor=plain_meta(msgspec.to_builtins(kept)), since=change.record()
        )
        if settings.schema is None:
            raise InputError("Say what to look for first, with `verbale schema PROJECT SCHEMA`.")
        needs_schema = chosen.members > len(models) or not models
        Team(replace(chosen, schema=settings.schema if needs_schema else None))  # a wrong one is not kept
        save_settings(change, settings)


def choose_built_in(project: Project) -> None:
    """For a project that has no extractor, and a schema that needs no model."""
    settings = load_settings(project.database)
    if settings.extractor or not settings.schema:
        return
    if (built_in := with_built_in(Annotators(settings.schema)).recognisers) or needs_no_model(settings.schema):
        choose_extractor(project, Annotators(recognisers=built_in))


def choose_gazetteer(project: Project, file: str | Path) -> None:
    """The project keeps the file's path, whatever extracts from now on. `none` goes back to the built-in places."""
    from verbale.api.coders import load_gazetteer

    path = None if file == "none" else str(Path(file).absolute())
    load_gazetteer(path)  # a wrong one is not kept
    with project.database.writing():
        if not (settings := load_settings(project.database)).extractor:
            raise InputError("A gazetteer is of no use until the project has a model, an LLM or a schema with values.")
        kept = msgspec.convert(settings.extractor, _Kept)
        if kept.annotators.gazetteer != path:
            kept.annotators.gazetteer = path
            change = Changing(project.database, project.author, "choose gazetteer", "")
            save_settings(change, replace(settings, extractor=plain_meta(msgspec.to_builtins(kept))))


@contextmanager
def stored_team(
    project: Project, settings: Settings, allow_remote: bool, held_out: Container[str] = ()
) -> Iterator[Team]:
    """Models alone keep their own schema, so that the project can translate labels that it has since renamed.

    An LLM is shown no example whose text has a digest in `held_out`.
    """
    database, kept = project.database, msgspec.convert(settings.extractor, _Kept)
    annotators, examples = _allowing(kept.annotators, allow_remote), []
    with tempfile.TemporaryDirectory(prefix="verbale-", ignore_cleanup_errors=True) as scratch:
        models = tuple(
            str(unpack_model(database, id, Path(scratch, f"model-{n}"))) for n, id in enumerate(annotators.models)
        )
        rules = [Path(scratch, str(number), Path(name).name) for number, name in enumerate(kept.rules)]
        for path, text in zip(rules, kept.rules.values(), strict=True):
            path.parent.mkdir()
            path.write_text(text, encoding="utf-8")
        annotators = replace(annotators, models=models, rules=tuple(map(str, rules)))
        if annotators.members > 1 or not models:
            annotators = replace(annotators, schema=settings.schema)
        if annotators.llms:
            reviewed = project.documents.stream(set=MAIN, reviewed=True, schema=settings.schema)
            examples = list(islice((each for each in reviewed if text_digest(each.text) not in held_out), _EXAMPLES))
        yield Team(annotators, cache=replies_folder(database), examples=examples, values_of=settings.schema)


def _allowing(annotators: Annotators, remote: bool) -> Annotators:
    llms = tuple(replace(llm, allow_remote=remote) for llm in annotators.llms)
    return replace(
        annotators, llms=llms, confirm=annotators.confirm and replace(annotators.confirm, allow_remote=remote)
    )
