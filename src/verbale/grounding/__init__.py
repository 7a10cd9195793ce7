"""Strings to spans. `locator` finds where a string may stand, and `occurrences` chooses among the places."""

from verbale.grounding.locator import Located, Locator, Ranker
from verbale.grounding.typed import ground_typed

__all__ = ["Located", "Locator", "Ranker", "ground_typed"]
