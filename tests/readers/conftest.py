import pytest

from verbale.core.schema_file import load_schema
from verbale.readers import Columns, read_documents


@pytest.fixture
def write(tmp_path):
    """Writes a file, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Writes a file, and returns its documents."""

    def read(name, content, schema=None, examples=False, **columns):
        return list(read_documents([write(name, content)], Columns(**columns), schema=schema, examples=examples))

    return read


@pytest.fixture(scope="session")
def theft():
    return load_schema("theft")
