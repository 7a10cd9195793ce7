"""Files of triples to facts, streamed. A file's kind is told by its content, whatever its name."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from verbale.readers import check_paths
from verbale.readers.triples import delimited, ntriples
from verbale.readers.triples.files import Report, Triple, TripleFile

__all__ = ["LANGUAGES", "Triple", "read_triples"]

LANGUAGES = ("en", "it")


def read_triples(paths: Iterable[str | Path], report: Report, languages: Sequence[str] = LANGUAGES) -> Iterator[Triple]:
    """The facts in delimited text and N-Triples, plain or compressed. `report` is told of each line that is left out.

    N-Triples files share their labels, which are taken in the first of `languages` that has one. Raises InputError
    at once for a file that does not exist, and while iterating for one that holds no triples.
    """
    return _triples([TripleFile(path, report) for path in check_paths(paths)], languages)


def _triples(files: list[TripleFile], languages: Sequence[str]) -> Iterator[Triple]:
    graphs = [file for file in files if ntriples.fits(file)]
    for file in files:
        if file not in graphs:
            yield from delimited.read(file)
    if graphs:
        yield from ntriples.read(graphs, languages)
