"""The server's long work: one run or training at a time in the background, and the reading of uploads."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from starlette.exceptions import HTTPException

from verbale.api.project import Project
from verbale.core.errors import ConflictError, NotFoundError, VerbaleError
from verbale.server.worker import Background, Step, Worker
from verbale.store.changes import now
from verbale.store.records import Added

_NOTES = 100
_STOPPED = "The work stopped early, perhaps for lack of memory. The server's log may say why."


class Job(msgspec.Struct):
    """A job is `done` even if some documents failed; the project's failures list those. `notes` are the latest."""

    id: int
    command: Background
    author: str
    started: str
    finished: str | None = None
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    step: Step | None = None
    cause: str | None = None
    notes: list[str] = []


class Jobs:
    """Training starts from `encoder`."""

    def __init__(self, project: Project, encoder: str) -> None:
        self.all: list[Job] = []
        self.encoder, self._project = encoder, project
        self._lock, self._readers = threading.Lock(), set[Worker]()
        self._current: tuple[Worker, threading.Thread] | None = None
        self._cancelled: set[int] = set()

    def get(self, id: int) -> Job:
        if not 1 <= id <= len(self.all):
            raise NotFoundError(f"There is no job {id}. Jobs are forgotten when the server stops.")
        return self.all[id - 1]

    def start(self, project: Project, command: Background, options: dict[str, Any]) -> Job:
        with self._lock:
            if self.all and (last := self.all[-1]).state == "running":
                raise ConflictError(f"Job {last.id} ({last.command}) is still running. Wait for it, or cancel it.")
            job, worker = Job(len(self.all) + 1, command, project.author, now()), Worker(project, command, options)
            self._current = worker, threading.Thread(target=self._follow, args=(job, worker), daemon=True)
            self.all.append(job)
            self._current[1].start()
            return job

    def cancel(self, id: int) -> Job:
        """It returns once the job has stopped. What a run had saved stays."""
        with self._lock:
            if (job := self.get(id)).state == "running" and self._current:
                self._cancelled.add(id)
                self._current[0].stop()
                self._current[1].join()
            return job

    def add(self, project: Project, folder: Path, options: dict[str, Any]) -> Added:
        """Add files that lie in `folder`, and wait for the result."""
        self._readers.add(worker := Worker(project, "add", options, folder))
        try:
            endings = [report for report in worker.reports() if report.status]
        finally:
            self._readers.discard(worker)
        if not endings:
            raise HTTPException(503, _STOPPED)
        if endings[0].cause:
            raise HTTPException(endings[0].status or 500, endings[0].cause)
        return msgspec.convert(endings[0].result, Added)

    def warm_search(self) -> None:
        """Load the indexes and, if the project has embeddings, their model. A search will report any error."""

        def search() -> None:
            with suppress(VerbaleError):
                self._project.search("verbale", facets=True)

        threading.Thread(target=search, daemon=True).start()

    def close(self) -> None:
        for worker in list(self._readers):
            worker.stop()
        if self.all:
            self.cancel(len(self.all))

    def _follow(self, job: Job, worker: Worker) -> None:
        ending = None
        for report in worker.reports():
            job.step, ending = report.step or job.step, report if report.status else ending
            job.notes = [*job.notes, report.note][-_NOTES:] if report.note else job.notes
        job.finished = now()
        if ending:
            job.cause, job.state = ending.cause, "failed" if ending.cause else "done"
        elif job.id in self._cancelled:
            job.state = "cancelled"
        else:
            job.cause, job.state = _STOPPED, "failed"
        if job.state == "done":
            self.warm_search()
