"""Choosing a format by suffix, and replacing a file only once the new one is whole."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.writers.jsonl import write_json, write_jsonl
from verbale.writers.spool import Spool

SUFFIXES = (".jsonl", ".json", ".csv", ".tsv", ".xlsx", ".html")
STANDARD_OUTPUT = "-"


def check_output(path: str | Path) -> None:
    """Raise InputError unless documents can be written to `path`. Missing folders are created."""
    if str(path) == STANDARD_OUTPUT:
        return
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot tell which format to write {path} in. End its name with one of {' '.join(SUFFIXES)}.")
    with _reported(path):
        target = _target(path)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is {'read-only' if target.is_file() else 'not a file'}.")
        target.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=target.parent).close()


def write_documents(
    documents: Iterable[Document], path: str | Path, schema: Schema | None = None, *, delimiter: str = ","
) -> None:
    """Stream documents to `path`, in the format of its suffix; `-` is JSON Lines on standard output.

    `schema` sets the label columns, which otherwise follow from the documents. `delimiter` is for `.csv`.
    """
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"The delimiter must be one character, such as `,` or `;`, not {delimiter!r}.")
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.flush()
        write_jsonl(documents, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    check_output(path)
    suffix, target = Path(path).suffix.lower(), _target(path)
    # Scratch files lie beside the output: the rename needs that, and the system's temporary folder may be in memory.
    with _reported(path), tempfile.TemporaryDirectory(".part", ".verbale-", target.parent) as folder:
        scratch = Path(folder)
        with (scratch / "output").open("wb") as file:
            if suffix == ".jsonl":
                write_jsonl(documents, file)
            elif suffix == ".json":
                write_json(documents, file)
            else:
                _write_laid_out(Spool(documents, schema, scratch), file, Path(path), delimiter)
        if target.exists():
            shutil.copymode(target, file.name)
        Path(file.name).replace(target)


def _write_laid_out(spool: Spool, file: BinaryIO, path: Path, delimiter: str) -> None:
    match path.suffix.lower():
        case ".xlsx":
            from verbale.writers.xlsx import write_xlsx

            write_xlsx(spool, file)
        case ".html":
            from verbale.writers.report import write_report

            write_report(spool, file, path.stem)
        case suffix:
            from verbale.writers.delimited import write_delimited

            write_delimited(spool, file, "\t" if suffix == ".tsv" else delimiter)


def _target(path: str | Path) -> Path:
    """Behind any symbolic link, so that the link survives."""
    return Path(os.path.realpath(Path(path).expanduser()))


@contextmanager
def _reported(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error}") from error
