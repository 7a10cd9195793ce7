"""Facts' texts to sorted runs of keys, which is most of a build's work."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle
from subprocess import PIPE, Popen
from typing import IO

from tokenizers import Tokenizer

from verbale.knowledge.prefixes.sorting import write_runs
from verbale.knowledge.prefixes.spelling import Speller

_KNOWN_WORDS = 2_000_000  # about 400 MB


def spell_runs(batches: Iterable[list[str]], speller: Speller, spool: IO[bytes]) -> None:
    def keys() -> Iterator[list[str]]:
        known: dict[str, str] = {}
        for texts in batches:
            yield speller.keys(texts, known)
            if len(known) > _KNOWN_WORDS:
                known.clear()

    write_runs(keys(), spool)


def spell_runs_apart(batches: Iterable[list[str]], speller: Speller, spools: Sequence[IO[bytes]]) -> None:
    """The same, in a process for each spool. `multiprocessing` would run the user's script again in each."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import work; work()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TOKENIZERS_PARALLELISM": "false"}
    with ExitStack() as stack:
        workers = []
        for spool in spools:
            worker = Popen(command, stdin=PIPE, stdout=spool, stderr=PIPE, env=environment)
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        with suppress(BrokenPipeError):  # the worker says why, below
            for worker in workers:
                _send(worker, speller.tokenizer.to_str())
            for worker, texts in zip(cycle(workers), batches):
                _send(worker, "\n".join(texts))
            for worker in workers:  # so that all finish at once
                _send(worker, "")
        for worker in workers:
            complaint = worker.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            if worker.returncode:
                raise OSError(f"a process that sorts the facts failed: {complaint or 'it was killed'}")


def work() -> None:
    """Reads a tokenizer and then batches of texts from standard input, and writes runs to standard output."""
    messages = iter(_receive, "")
    speller = Speller(Tokenizer.from_str(next(messages)))
    spell_runs((message.split("\n") for message in messages), speller, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _send(worker: Popen[bytes], message: str) -> None:
    assert worker.stdin
    data = message.encode()
    worker.stdin.write(len(data).to_bytes(8) + data)
    worker.stdin.flush()


def _receive() -> str:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(8))).decode()
