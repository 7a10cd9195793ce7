"""A long call, made in a process of its own: it can be stopped, and neither slows the server nor crashes it.

The process reads one `Call` from standard input, and stops when that closes. It writes a `Report` a line.
"""

import _thread
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Literal, cast

import msgspec

import verbale
from verbale.api.project import Project
from verbale.core import progress
from verbale.readers import Columns
from verbale.server.errors import explain, last_step, placeless

_GRACE_SECONDS = 10

Background = Literal["run", "train", "learn"]
Command = Literal["add", Background]


class Call(msgspec.Struct):
    """The paths in `options` are relative to `folder`."""

    location: str
    author: str
    command: Command
    options: dict[str, Any]
    folder: str | None


class Step(msgspec.Struct):
    """What a job is doing, and how much of it is `done`."""

    name: str
    done: float
    total: float | None


class Report(msgspec.Struct, omit_defaults=True):
    """The last one has a `status`, with the `cause` of a failure or the `result`."""

    step: Step | None = None
    note: str | None = None
    status: int | None = None
    cause: str | None = None
    result: Any = None


class Worker:
    """The server's end of the process."""

    def __init__(self, project: Project, command: Command, options: dict[str, Any], folder: Path | None = None) -> None:
        database = project.database
        location = project.name if database.file else database.engine.url.render_as_string(hide_password=False)
        self._call = Call(location, project.author, command, options, str(folder) if folder else None)
        # -P keeps the working folder from being searched for modules, and a session of its own keeps Ctrl-C out.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._input, self._output = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def reports(self) -> Iterator[Report]:
        """Until the process has ended. If it was stopped or it crashed, none has a `status`."""
        with self._process:
            with suppress(BrokenPipeError, ValueError):  # it is gone already
                self._input.write(msgspec.json.encode(self._call) + b"\n")
                self._input.flush()
            yield from (msgspec.json.decode(line, type=Report) for line in self._output if line.endswith(b"\n"))

    def stop(self) -> None:
        with suppress(BrokenPipeError):
            self._input.close()
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()


class _Reporter(logging.Handler):
    """It takes standard output for itself, and leaves libraries that print to standard error."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project, self._output = project, os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO and isinstance(record.args, tuple):  # some name a model's or a cache's folder
            record.args = tuple(last_step(str(each)) if isinstance(each, str | Path) else each for each in record.args)
        self.send(Report(note=placeless(record.getMessage(), self._project)))

    def send(self, report: Report) -> None:
        with suppress(BrokenPipeError):
            self._output.write(msgspec.json.encode(report) + b"\n")
            self._output.flush()


def _work(call: Call) -> None:
    with Project(call.location, author=call.author) as project:
        reporter = _Reporter(project)
        reporter.addFilter(lambda record: record.name == progress.log.name)
        logging.getLogger("verbale.server").addHandler(logging.StreamHandler())
        progress.log.addHandler(reporter)
        progress.log.setLevel(logging.INFO)
        progress.watchers.append(lambda name, *counts: reporter.send(Report(step=Step(name.rstrip(": "), *counts))))
        try:
            reporter.send(Report(status=200, result=_result(project, call)))
        except Exception as error:
            status, cause = explain(error, project)
            reporter.send(Report(status=status, cause=cause))


def _result(project: Project, call: Call) -> Any:
    options = call.options
    if call.folder:
        os.chdir(call.folder)  # so that ids, metadata and causes have the files' names alone
    match call.command:
        case "add":
            return verbale.add(project, columns=Columns(**options.pop("columns")), **options)
        case "run":
            verbale.run(project)
        case "train":
            verbale.train(project, unlabelled=project if options["preset"] == "fast" else None, **options)
        case "learn":
            verbale.learn(project, **options)
    return None


def _stop_with_input() -> None:
    os.read(0, 1)
    _thread.interrupt_main()


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if line := sys.stdin.buffer.readline():
            threading.Thread(target=_stop_with_input, daemon=True).start()
            _work(msgspec.json.decode(line, type=Call))
