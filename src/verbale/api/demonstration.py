"""The whole workflow on the bundled sample."""

import shutil
from pathlib import Path

from msgspec.structs import replace

import verbale.sample as sample
from verbale.api.adding import add
from verbale.api.files import write
from verbale.api.incidents import incidents
from verbale.api.project import Project
from verbale.api.project_triaging import sift
from verbale.api.running import run
from verbale.api.training import train
from verbale.core.errors import InputError
from verbale.core.schema_file import load_schema
from verbale.training.options import DEFAULT_ENCODER

OUTPUTS = ("events.html", "events.xlsx", "events.jsonl")
_MINUTES, _EPOCHS = 2, 25
_ENTITIES = ("PER", "LOC", "ORG")


def demo(folder: str | Path = "verbale-demo", *, encoder: str | Path = DEFAULT_ENCODER) -> Path:
    """Train on the invented sample, and make a project of its articles and its chat, whose folder is returned.

    `folder` gets the sample, the model and the results too. An earlier demo's project is kept, with its corrections.
    """
    folder = Path(folder)
    sources = [sample.SCHEMA, sample.EXAMPLES, sample.SMALL_TALK, sample.ARTICLES, sample.CHAT]
    schema, *examples, articles, chat = copies = [folder / source.name for source in sources]
    is_earlier_demo = all(
        copy.is_file() and copy.read_bytes() == source.read_bytes()
        for source, copy in zip(sources, copies, strict=True)
    )
    if folder.exists() and not is_earlier_demo and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} holds files that the demo might overwrite. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources:
        shutil.copyfile(source, folder / source.name)

    model = train(examples, folder / "model", schema=schema, encoder=encoder, minutes=_MINUTES, epochs=_EPOCHS)
    entities = load_schema("entities").entities
    with Project(folder / "project", create=True) as project:
        wider = replace(model.schema, entities={name: entities[name] for name in _ENTITIES})
        add(project, articles, schema=None if project.schema.get().schema else wider)
        add(project, chat, collection="chats", knowledge_base="main")
        sift(project, exclude=["fiera"])
        run(project, model=model, recogniser="built-in")
        documents = list(project.documents.stream("main"))
        for name in OUTPUTS:
            write(documents, folder / name, schema=project.schema.get().schema)
        incidents(project, folder / "incidents.xlsx")
    return folder / "project"
