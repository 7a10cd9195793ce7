"""Strings to spans. `locator` finds where a string may stand, `occurrences` chooses among the places, and
`conventions` fits the spans to their label. `grounder` does all three for a model, and `typed` two for a person."""

from verbale.grounding.accounts import Account, Strings
from verbale.grounding.grounder import Findings, Grounder
from verbale.grounding.locator import Located, Locator, Ranker
from verbale.grounding.typed import ground_accounts, ground_typed

__all__ = [
    "Account",
    "Findings",
    "Grounder",
    "Located",
    "Locator",
    "Ranker",
    "Strings",
    "ground_accounts",
    "ground_typed",
]
