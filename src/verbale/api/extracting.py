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
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
    **options: Any,
) -> Iterator[Document]:
    """Stream documents with their events and mentions, in order. Each is done, or failed with its cause.

    `options` are those of `Team.of`: `schema`, `llm`, `replies`, `rules`, `examples`, `threads` and more.
    """
    team = Team.of(model, columns=columns, **options)
    return team(stream(inputs, None, columns, [*skip, *team.files], examples=False))
