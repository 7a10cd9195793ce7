"""Annotation sets and the schema: what people edit, and how their corrections last."""
