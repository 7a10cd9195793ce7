"""Finding events and mentions in documents."""

from collections.abc import Collection, Iterator
from pathlib import Path

from verbale.api.files import Inputs, stream
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.extraction import extract_documents
from verbale.models.folder import Model
from verbale.readers import Columns


def extract(
    inputs: Inputs,
    model: str | Path | Model,
    *,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
    threads: int | None = None,
) -> Iterator[Document]:
    """Stream documents with the model's events and mentions, in order. Each is done, or failed with its cause."""
    if threads is not None and threads < 1:
        raise InputError(f"--threads must be 1 or more, not {threads}.")
    loaded = model if isinstance(model, Model) else Model(model)
    documents = stream(inputs, None, columns, [*skip, loaded.folder], examples=False)
    return extract_documents(documents, loaded, threads)
