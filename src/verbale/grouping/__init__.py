"""Grouping reports into incidents. A report is one event of a document, or a whole document that has none."""
