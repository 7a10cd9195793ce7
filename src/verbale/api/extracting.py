"""Finding events and mentions in documents."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from verbale.api.files import Inputs, stream
from verbale.api.teams import Team
from verbale.core.records import Document
from verbale.models.folder import Model
from verbale.readers import Columns


def extract(
    inputs: Inputs,
    model: str | Path | Model | Sequence[str | Path | Model] | Team | None = None,
    *,
    ray: str | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
    **options: Any,
) -> Iterator[Document]:
    """Stream documents with their events and mentions, in order. Each is done, or failed with its cause.

    `options` are those of `Team.of`: `schema`, `llm`, `replies`, `rules`, `examples`, `threads` and more. `ray` is the
    address of a cluster to do the work on.
    """
    team = Team.of(model, columns=columns, **options)
    documents = stream(inputs, None, columns, [*skip, *team.files], examples=False)
    return _on_cluster(ray, team, documents) if ray else team(documents)


def _on_cluster(address: str, team: Team, documents: Iterator[Document]) -> Iterator[Document]:
    from verbale.api.spreading import extract_on
    from verbale.models.cluster import Cluster

    with Cluster(address) as cluster:
        yield from extract_on(cluster, team, documents)
