"""Incidents: which reports tell of one happening, what people have decided about that, and the values that follow."""
