"""Strings to spans. `locator` finds where a string may stand, `occurrences` chooses among the places, and
`conventions` fits the spans to their label. `grounder` does all three for a model, and `typed` two for a person."""

from verbale.grounding.grounder import Findings, Grounder
from verbale.grounding.locator import Located, Locator, Ranker
from verbale.grounding.typed import ground_typed

__all__ = ["Findings", "Grounder", "Located", "Locator", "Ranker", "ground_typed"]
