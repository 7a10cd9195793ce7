"""Where a project is: in a folder, or at a PostgreSQL URL. This loads no database library."""

import re
from pathlib import Path

FILE = "project.sqlite"


def is_url(location: object) -> bool:
    return isinstance(location, str) and bool(re.match(r"\w[\w+]+://", location))


def is_project(location: object) -> bool:
    return is_url(location) or (isinstance(location, str | Path) and Path(location, FILE).expanduser().is_file())
