"""Files and folders to documents. A format's library is imported only when such a file is met."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.readers.examples import check_document
from verbale.readers.folders import Names, Walk
from verbale.readers.formats import File, files_of
from verbale.readers.source import Columns, Reading

__all__ = ["Columns", "Names", "Reading", "check_document", "check_paths", "read_documents", "read_files"]


def read_documents(
    inputs: Iterable[str | Path],
    columns: Columns = Columns(),  # noqa: B008 (it is frozen)
    *,
    schema: Schema | None = None,
    examples: bool = False,
    skip: Collection[Path] = (),
) -> Iterator[Document]:
    """Stream the documents in files and folders. What cannot be read comes as a failed document, with its cause.

    A table's columns are labels where `schema` names them or, with `examples` and no schema, where their cells quote
    the text. `skip` lists paths to leave out of folders.

    Raises InputError at once for an input that does not exist, and while iterating when a file named in `inputs`
    cannot be read without one of the options in `columns`.
    """
    files = read_files(inputs, Reading(columns, schema, examples), skip, Names())
    return chain.from_iterable(file.documents for file in files)


def read_files(inputs: Iterable[str | Path], reading: Reading, skip: Collection[Path], names: Names) -> Iterator[File]:
    """The same, file by file. A file is read only if its documents are asked for."""
    return files_of(Walk(reading, skip, names).inputs(check_paths(inputs)))


def check_paths(inputs: Iterable[str | Path]) -> list[Path]:
    paths = [Path(given) for given in inputs]
    if missing := [str(path) for path in paths if not path.exists()]:
        raise InputError(f"No such file or folder: {', '.join(missing)}.")
    return paths
