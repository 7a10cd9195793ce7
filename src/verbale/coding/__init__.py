"""Typed values: coding them for each event, and reconciling them for each incident."""
