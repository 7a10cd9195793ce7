"""A real PostgreSQL server for the tests, and a project on each kind of database."""

import getpass
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

import verbale


def find_postgresql():
    on_path = shutil.which("initdb")
    return Path(on_path).parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


@pytest.fixture(scope="session")
def postgresql():
    """A function that gives the URL of a new, empty place for a project. Its `folder` holds the server's files."""
    if not (programs := find_postgresql()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    owner = "postgres" if getpass.getuser() == "root" else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory(prefix="verbale-postgresql-") as folder, socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        if owner:
            shutil.chown(folder, owner)

        def call(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync")
        call("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -c fsync=off")
        address, numbers = f"postgresql://tester@127.0.0.1:{port}/postgres", itertools.count()

        def new_database():
            name = f"project_{next(numbers)}"
            with psycopg.connect(address, autocommit=True) as connection:
                connection.execute(f"CREATE SCHEMA {name}")  # far quicker than a database
            return f"{address}?options=-csearch_path%3D{name}"

        new_database.folder = Path(folder, "data")
        yield new_database
        call("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Where a project can be made."""
    return tmp_path / "project" if request.param == "sqlite" else request.getfixturevalue("postgresql")()


@pytest.fixture
def project(location):
    with verbale.Project(location, create=True, author="anna") as opened:
        yield opened
