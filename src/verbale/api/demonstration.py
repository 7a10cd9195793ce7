"""The whole workflow on the bundled sample."""

import shutil
from pathlib import Path

import verbale.sample as sample
from verbale.api.extracting import extract
from verbale.api.files import write
from verbale.api.training import train
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.training.options import DEFAULT_ENCODER

OUTPUTS = ("events.html", "events.xlsx", "events.jsonl")
_MINUTES, _EPOCHS = 2, 25


def demo(folder: str | Path = "verbale-demo", *, encoder: str | Path = DEFAULT_ENCODER) -> list[Document]:
    """Train on the invented sample and extract from its articles. `folder` gets the sample, model and results."""
    folder = Path(folder)
    sources = [sample.SCHEMA, sample.EXAMPLES, sample.ARTICLES]
    schema, examples, articles = copies = [folder / source.name for source in sources]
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
    documents = list(extract(articles, model))
    for name in OUTPUTS:
        write(documents, folder / name, schema=model.schema)
    return documents
