"""The REST API. `routes` holds the operations, each a thin call into the project; the rest is HTTP."""
