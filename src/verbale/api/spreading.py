"""Extracting and embedding on a cluster, with the code that does it on one machine."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.teams import Team
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.models.cluster import Cluster, Stage
from verbale.models.embedder import Embedder
from verbale.retrieval.passages import embed_texts
from verbale.store.running.progress import Embedded


def cluster_at(address: str | None) -> AbstractContextManager[Cluster | None]:
    return Cluster(address) if address else nullcontext()


def extract_on(cluster: Cluster, team: Team, documents: Iterable[Document]) -> Iterator[Document]:
    """The team's files go to the workers, which need no shared disk."""
    files: dict[str, Path] = {}

    def send(path: str) -> str:
        if not Path(path).exists():  # a hub's name
            return path
        files[name := f"{len(files)}/{Path(path).resolve().name}"] = Path(path)
        return name

    load = partial(_load_team, _moved(team.annotators, send), team.examples, team.values_of)
    return cluster.map(load, files, documents)


def embed_on(cluster: Cluster, embedder: Embedder, texts: Iterable[str]) -> Iterator[Embedded]:
    return cluster.map(_load_embedder, {".": embedder.folder}, texts)


def _load_team(annotators: Annotators, examples: list[Document], values_of: Schema | None, folder: Path) -> Team:
    here = _moved(annotators, lambda name: str(folder / name) if (folder / name).exists() else name)
    return Team(here, examples=examples, threads=1, values_of=values_of)


def _load_embedder(folder: Path) -> Stage[str, Embedded]:
    return partial(embed_texts, embedder=Embedder(folder, threads=1))


def _moved(annotators: Annotators, move: Callable[[str], str]) -> Annotators:
    lists = {
        name: tuple(map(move, getattr(annotators, name))) for name in ("models", "replies", "rules", "recognisers")
    }
    return replace(annotators, gazetteer=annotators.gazetteer and move(annotators.gazetteer), **lists)
