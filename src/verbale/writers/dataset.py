"""A frozen data set: documents, tables, their codebook, a citation and checksums, in a folder that never changes."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any

import yaml

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import dump_schema
from verbale.writers.codebook import Codebook
from verbale.writers.delimited import write_delimited
from verbale.writers.spool import Spool
from verbale.writers.whole import whole_folder

Tables = Mapping[str, tuple[Sequence[str], Iterable[Sequence[Any]]]]

_UNSAFE = re.compile(r"[^\w -]")


@dataclass(frozen=True)
class Citation:
    """An author is `Family, Given` or an organisation. `provenance` says where the data came from, a line a fact."""

    title: str
    authors: Sequence[str]
    date: datetime.date = field(default_factory=datetime.date.today)
    provenance: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.title.strip() or isinstance(self.authors, str) or not any(map(str.strip, self.authors)):
            raise InputError("A data set needs a title and a list of at least one author, so that it can be cited.")


@dataclass(frozen=True)
class Frozen:
    """`digest` is the SHA-256 of the checksums of the data files, and `version` the date with its start."""

    folder: Path
    version: str
    digest: str
    documents: int


def write_dataset(
    documents: Iterable[Document],
    folder: str | Path,
    *,
    schema: Schema | None,
    tables: Tables,
    citation: Citation,
    descriptions: Mapping[str, str] = MappingProxyType({}),
) -> Frozen:
    """Stream it into a new folder. `descriptions` has the codebook's text for each `TABLE` and `TABLE.COLUMN`."""
    files = {name: f"{_UNSAFE.sub('_', name)}.csv" for name in tables}
    if len({file.casefold() for file in files.values()}) < len(files):
        raise InputError(f"The tables {', '.join(tables)} need names that differ in more than case and punctuation.")
    with whole_folder(folder) as draft:
        spool = Spool(documents, schema, draft)
        codebook = Codebook(spool, spool.schema)
        if spool.schema.labels():
            (draft / "schema.yaml").write_bytes(dump_schema(spool.schema).encode())
        for name, (columns, rows) in tables.items():
            counted = _Counted(rows)
            with (draft / files[name]).open("wb") as file:
                write_delimited(columns, counted, file, ",")
            meanings = [(column, descriptions.get(f"{name}.{column}", "")) for column in columns]
            codebook.add_table(files[name], descriptions.get(name, ""), counted.count, meanings)
        data = _checksums(draft.iterdir())
        digest = hashlib.sha256(data).hexdigest()
        version = f"{citation.date:%Y-%m-%d}+{digest[:12]}"
        about = {
            draft / "CITATION.cff": _cff(citation, version, digest),
            draft / "CODEBOOK.md": codebook.markdown(citation.title, citation.authors, version, citation.provenance),
        }
        for path, text in about.items():
            path.write_bytes(text.encode())
        (draft / "SHA256SUMS").write_bytes(data + _checksums(about))
    return Frozen(Path(folder), version, digest, codebook.documents)


class _Counted:
    def __init__(self, rows: Iterable[Sequence[Any]]) -> None:
        self._rows, self.count = rows, 0

    def __iter__(self) -> Iterator[Sequence[Any]]:
        for row in self._rows:
            self.count += 1
            yield row


def _checksums(paths: Iterable[Path]) -> bytes:
    lines = []
    for path in sorted(paths, key=lambda path: path.name):
        with path.open("rb") as file:
            lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
    return "".join(lines).encode()


def _cff(citation: Citation, version: str, digest: str) -> str:
    authors = {str(author): author for author in map(_author, filter(str.strip, citation.authors))}
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it as below.",
        "type": "dataset",
        "title": citation.title,
        "authors": list(authors.values()),
        "date-released": f"{citation.date:%Y-%m-%d}",
        "version": version,
        "identifiers": [{"type": "other", "value": f"sha256:{digest}", "description": "The digest of its content."}],
    }
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)


def _author(name: str) -> dict[str, str]:
    parts = [part.strip() for part in name.split(",")]
    if len(parts) == 2 and all(parts):
        return {"family-names": parts[0], "given-names": parts[1]}
    return {"name": name.strip()}
