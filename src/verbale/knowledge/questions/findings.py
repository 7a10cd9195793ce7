"""What the facts say to a question."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from verbale.knowledge.graph import Stated


class Finding(NamedTuple):
    """With no `answers`, the question was understood and the facts are silent."""

    query: str
    answers: list[str]
    evidence: Sequence[Stated] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Any]] = ()
    caveat: str = ""
