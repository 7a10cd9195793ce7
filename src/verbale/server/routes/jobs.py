"""Running and training in the background. A caller can name no file, address or model."""

from typing import Annotated, Unpack

import msgspec

from verbale.api.project import Project
from verbale.server.jobs import Job, Jobs
from verbale.server.operations import Body, Routes
from verbale.server.routes.shared import Limit, Number, Page
from verbale.store.limits import PAGE_SIZE
from verbale.store.records import Listing
from verbale.training.options import DEFAULT_MINUTES, Preset

route = Routes("Jobs")

_Positive = Annotated[float, msgspec.Meta(gt=0, le=10_000)]


class Run(Body):
    """A run has no options. It uses the extractor and the embedder that the project keeps."""


class Training(Body, kw_only=True):
    """The options of `verbale train`. The fast preset also learns from the project's unlabelled documents."""

    preset: Preset = "accurate"
    minutes: _Positive = DEFAULT_MINUTES
    epochs: _Positive | None = None
    layers: Limit | None = None
    seed: Number = 0


@route("POST", "/run", status=202)
def start_run(project: Project, jobs: Jobs, body: Run) -> Job:
    """Start to extract from and index whatever is not done yet."""
    return jobs.start(project, "run", body.given())


@route("POST", "/train", status=202)
def start_training(project: Project, jobs: Jobs, body: Training) -> Job:
    """Start to learn from the reviewed documents. The model becomes the project's own."""
    return jobs.start(project, "train", body.given() | {"encoder": jobs.encoder})


@route("GET", "/jobs")
def list_jobs(jobs: Jobs, **page: Unpack[Page]) -> Listing[Job]:
    """The jobs since the server started, newest first."""
    offset = page.get("offset", 0)
    return Listing(jobs.all[::-1][offset : offset + page.get("limit", PAGE_SIZE)], len(jobs.all), offset)


@route("GET", "/jobs/{job}")
def get_job(jobs: Jobs, job: Number) -> Job:
    """How far a job has come, or how it ended."""
    return jobs.get(job)


@route("POST", "/jobs/{job}/cancel")
def cancel_job(jobs: Jobs, job: Number) -> Job:
    """Stop a job. What a run has saved stays, and the next run goes on from there."""
    return jobs.cancel(job)
