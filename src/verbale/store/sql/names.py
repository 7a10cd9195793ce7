"""The names of views and of their columns."""

import re
from typing import Any

from verbale.core.words import plain

MAX_COLUMNS = 1_500  # PostgreSQL allows 1,600
_NAME_LENGTH = 50  # and cuts names at 63 bytes

Columns = dict[str, tuple[Any, str]]
"""By name, each with its description."""


def free_name(label: str, taken: Any, suffix: str) -> str:
    """A name that needs no quotes in a query, unless it is a keyword."""
    name = re.sub(r"[^a-z0-9]+", "_", plain(label)).strip("_")[:_NAME_LENGTH]
    if not name or name[0].isdigit() or name.startswith(("verbale_", "sqlite_", "pg_")):
        name = f"{suffix}_{name}".rstrip("_")
    candidates = (name, f"{name}_{suffix}", *(f"{name}_{number}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)
