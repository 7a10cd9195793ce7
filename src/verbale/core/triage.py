"""What decides whether a document is worth reading, and what is said of it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from verbale.core.errors import InputError
from verbale.core.words import words_of

SET_ASIDE, COPY_OF, RELEVANCE = "set_aside", "copy_of", "relevance"
"""The keys of `meta` under which a file says what triage found."""

DEFAULT_RECALL = 0.95
_MAX_KEYWORDS = 1_000

Cause = Literal["person", "no_keyword", "excluded", "unlikely"]


class Rules(Struct, forbid_unknown_fields=True):
    """A document needs one of the keywords that they `require`, if there are any, and none that they `exclude`.

    With a `recall`, a classifier then sets aside as much as it can while keeping that share of what is relevant.
    """

    require: list[str] = []
    exclude: list[str] = []
    recall: float | None = None

    def __post_init__(self) -> None:
        if self.recall is not None and not 0.5 <= self.recall < 1:
            raise InputError(f"The recall is a share from 0.5 to below 1, such as {DEFAULT_RECALL}; not {self.recall}.")
        if len(self.require) + len(self.exclude) > _MAX_KEYWORDS:
            raise InputError(f"There may be up to {_MAX_KEYWORDS:,} keywords.")
        if empty := [keyword for keyword in (*self.require, *self.exclude) if not words_of(keyword)]:
            raise InputError(f"The keyword {empty[0]!r} has no letter or digit.")


class Estimate(Struct):
    """How the classifier did on `examples` that it had not seen, keeping what scores `threshold` or more."""

    recall: float
    precision: float
    threshold: float
    examples: int


class Finding(NamedTuple):
    """With a `cause`, the document is set aside. `keyword` is the one that excluded it."""

    cause: Cause | None = None
    keyword: str | None = None
    relevance: float | None = None

    @property
    def reason(self) -> str | None:
        return (
            self.cause
            and {
                "person": "A person found it irrelevant.",
                "no_keyword": "It has none of the required keywords.",
                "excluded": f'It has the excluded keyword "{self.keyword}".',
                "unlikely": f"It is unlike the relevant examples: its relevance is {self.relevance or 0:.2f}.",
            }[self.cause]
        )
