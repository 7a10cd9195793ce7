"""Counting documents, mentions, events and incidents, and listing those behind each number."""
