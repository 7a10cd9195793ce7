"""Times the refactx package on PostgreSQL, for facts.py. Run it with a Python that has refactx and transformers.

    python benchmarks/refactx_peer.py FACTS MODEL

FACTS has one written fact a line. A server is started for the run, and the figures are printed as JSON.
"""

import getpass
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import refactx
from refactx.generate import PatternConstrainedState
from refactx.index import DictIndex
from transformers import AutoTokenizer


@contextmanager
def postgresql() -> Iterator[str]:
    """A server that listens on a socket in its own folder."""
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
    owner = "postgres" if getpass.getuser() == "root" else None
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def call(program: str, *arguments: str) -> None:
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "-U", "peer", "-A", "trust", "-E", "UTF8", "--no-sync")
        call("pg_ctl", "start", "-l", "log", "-o", f"-h '' -k {folder} -c fsync=off -c shared_buffers=1GB")
        try:
            yield f"postgresql://peer@{folder.replace('/', '%2F')}/postgres"
        finally:
            call("pg_ctl", "stop", "-m", "immediate")


def main(path: str, model: str) -> None:
    lines, tokenizer = Path(path).read_bytes().splitlines(), AutoTokenizer.from_pretrained(model)
    with postgresql() as url:
        start = time.perf_counter()
        # One batch gives the smallest table. It is written when the next line comes.
        options = {"batch_size": len(lines), "prefix": " ", "count_leaves": False}
        refactx.populate_postgres_index([*lines, lines[0]], url, tokenizer, "facts", **options)
        seconds, steps = time.perf_counter() - start, []
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ANALYZE facts")
            (size,) = connection.execute("SELECT pg_total_relation_size('facts')").fetchone()
        index = refactx.load_index(f"{url}?tablename=facts")
        for line in lines[:2_000]:
            tokens = tokenizer.encode(f" {line.decode()}", add_special_tokens=False)
            state = PatternConstrainedState("Fact:", tokenizer, DictIndex(), DictIndex())
            for at, token in enumerate(tokens):
                start = time.perf_counter()
                allowed, _ = index.next_tokens(tokens[:at], state=state)
                steps.append(time.perf_counter() - start)
                assert token in allowed
    print(json.dumps({"seconds": seconds, "bytes": size, "steps": steps}))


if __name__ == "__main__":
    main(*sys.argv[1:])
