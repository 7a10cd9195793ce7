"""Putting a coder together from models, an LLM and a gazetteer file."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from verbale.coding.asking import Asker
from verbale.coding.coder import Coder
from verbale.coding.gazetteer import Gazetteer, built_in
from verbale.coding.gazetteer.own import from_geonames, from_records, is_geonames
from verbale.coding.weights import Lessons
from verbale.core.errors import InputError
from verbale.core.extractor import Extractor
from verbale.core.schema import Schema
from verbale.models.folder import CODING, Model, loading
from verbale.readers.entries import read_entries


def make_coder(
    schema: Schema,
    models: Sequence[Model],
    gazetteer: str | Path | None,
    extractor: Extractor | None = None,
    asker: Asker | None = None,
) -> Coder:
    """The first model that has learned values codes them."""
    teacher = next((model for model in models if (model.folder / CODING).is_file()), None)
    name = teacher.folder.resolve().name if teacher else asker.client.llm.model if asker else "keywords"
    lessons = Lessons()
    if teacher:
        with loading(teacher.folder):
            lessons = msgspec.json.decode((teacher.folder / CODING).read_bytes(), type=Lessons)
    return Coder(schema, load_gazetteer(gazetteer), lessons, extractor=extractor, asker=asker, name=name)


def load_gazetteer(file: str | Path | None) -> Gazetteer:
    if file is None:
        return built_in()
    if not (path := Path(file)).is_file():
        raise InputError(f"The gazetteer {file} is not a file.")
    try:
        return Gazetteer(from_geonames(path) if is_geonames(path) else from_records(read_entries(path, ())))
    except InputError as error:
        raise InputError(f"The gazetteer {file}{str(error).removeprefix(f'The knowledge base {path}')}") from None
