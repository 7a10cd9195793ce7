"""Counts, lists and superlatives over a project's events, messages and documents, as SQL over its views."""
