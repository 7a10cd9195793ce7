"""What the built-in recognisers find, and how much each one's vote weighs."""

from pathlib import Path

from verbale.models.manifest import Geometry

SCHEMAS = ("entities", "judgment", "pharma")
"""The schemas that need no model, by name."""

BUILT_IN, NO_NETWORK = "built-in", "none"
BACKBONE = "FacebookAI/xlm-roberta-base"
WEIGHTS = Path(__file__).parent / "weights.npz"
MEDICAL = ("DRUG", "DISEASE", "SYMPTOM", "BODY_PART")
LABELS = ("PER", "LOC", "ORG", *MEDICAL)
GEOMETRY = Geometry(window=192, width=20)

PATTERNS, GAZETTEER = "patterns", "gazetteer"
VOTES, RULES_VOTE = {PATTERNS: 3.0, GAZETTEER: 1.5}, 2.0
"""Beside 1 for a network or an LLM."""
