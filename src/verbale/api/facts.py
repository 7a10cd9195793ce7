"""Importing facts."""

from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path

from msgspec import Struct

from verbale.api.project import ProjectSource, opened
from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.knowledge.graph import Graph
from verbale.knowledge.table import FactTable
from verbale.readers.triples import LANGUAGES, read_triples
from verbale.store.facts.imports import Content, Import

MAX_FACTS = 20_000_000
_SHOWN_PROBLEMS = 20


class ImportedFacts(Struct):
    """How many facts were `added` or already `known`, and how many lines were `skipped`, with the first of their
    `problems`. `files` are all that the project has."""

    added: int
    known: int
    skipped: int
    problems: list[str]
    files: list[Import]


def facts(
    project: ProjectSource,
    *files: str | Path,
    remove: Sequence[int] = (),
    languages: Sequence[str] = LANGUAGES,
    message: str = "",
) -> ImportedFacts:
    """Import triples, creating the project if need be, and erase the files with the numbers in `remove`.

    `languages` chooses among the labels in N-Triples. With no files, this only lists what the project has.
    """
    result = ImportedFacts(0, 0, 0, [], [])
    read = _read(files, languages, result)
    with opened(project, create=bool(files)) as target:
        if remove:
            target.erase.imports("facts", remove, message=message)
        if read:
            kept, new = [table for _, table in target.asker().shelf.active()], [table for _, table in read]
            before, after = len(Graph(kept)), len(Graph(kept + new))
            if after > MAX_FACTS:
                raise _too_many()
            result.added, result.known = after - before, len(Graph(new)) - (after - before)
            contents = [Content(name, len(table.origins), table.to_bytes()) for name, table in read]
            target.imports.add("facts", contents, message=message)
        result.files = target.imports.list("facts")
    return result


def _read(files: Sequence[str | Path], languages: Sequence[str], result: ImportedFacts) -> list[tuple[str, FactTable]]:
    def report(problem: str) -> None:
        result.skipped += 1
        if len(result.problems) < _SHOWN_PROBLEMS:
            result.problems.append(problem)
            log.warning("%s", problem)

    triples = read_triples(files, report, languages) if files else iter(())
    by_file = groupby(islice(triples, MAX_FACTS), key=lambda triple: triple.file)
    tables = [(Path(file).name, FactTable.of((*each.fact, each.line) for each in own)) for file, own in by_file]
    if next(triples, None):
        raise _too_many()
    return tables


def _too_many() -> InputError:
    return InputError(f"A project holds up to {MAX_FACTS:,} facts. For more, see `verbale index-facts`.")
