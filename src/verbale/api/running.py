"""Doing whatever a project has not done yet."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.embedding import NO_EMBEDDER, load_embedder
from verbale.api.extractors import choose_built_in, choose_extractor, choose_gazetteer, stored_team
from verbale.api.incidents import group_pending
from verbale.api.project import Project, ProjectSource, opened
from verbale.api.project_linking import link_pending
from verbale.api.project_triaging import triage_pending
from verbale.api.spreading import cluster_at, embed_on, extract_on
from verbale.api.teams import several
from verbale.core.errors import InputError
from verbale.core.progress import Notes, log, progress_bar
from verbale.models.cluster import Cluster
from verbale.models.folder import Model
from verbale.models.llm import LLM
from verbale.retrieval.passages import embed_texts
from verbale.store.changes import Changing
from verbale.store.database import chunks
from verbale.store.erasure import finish_erasing
from verbale.store.records import Status
from verbale.store.running.progress import Embedded, Embedding, Extraction, Task
from verbale.store.settings import load_settings, save_settings

_SAVE_SECONDS = 2  # the most work that a kill can cost
_EMBEDDED_AT_ONCE = 100
T = TypeVar("T")
R = TypeVar("R")


def run(
    project: ProjectSource,
    *,
    model: Any = None,
    llm: LLM | list[LLM] | None = None,
    rules: Any = (),
    recogniser: Any = (),
    gazetteer: str | Path | None = None,
    allow_remote: bool = False,
    embedder: str | Path | None = None,
    link: bool | None = None,
    group: bool | None = None,
    ray: str | None = None,
    **settings: Any,
) -> Status:
    """Extract from, link, embed and group the documents that are new or failed, or whose model or schema changed.

    The options that say who extracts are as for `extract`; an LLM's examples are the reviewed documents. The
    project keeps them, `embedder`, `link` and `group` for later runs, but never `allow_remote`. The embedder `none`
    embeds nothing. Without `group`, only a project with events or event types is grouped into incidents. `ray` is the
    address of a cluster that extracts and embeds.
    """
    models = tuple(str(each.folder if isinstance(each, Model) else each) for each in several(model))
    settings |= {"rules": tuple(map(str, several(rules))), "recognisers": tuple(map(str, several(recogniser)))}
    chosen = Annotators(models=models, llms=tuple(several(llm)), **settings)
    if not chosen.members and chosen != Annotators():
        raise InputError("Those options need --model, --llm or --rules beside them.")
    with opened(project) as target, cluster_at(ray) as cluster:
        finish_erasing(target.database)
        if chosen.members:
            choose_extractor(target, chosen)
        choose_built_in(target)
        if gazetteer is not None:
            choose_gazetteer(target, gazetteer)
        if embedder is not None:
            _use_embedder(target, str(Path(embedder).absolute() if Path(embedder).is_dir() else embedder))
        if link is not None:
            _keep(target, "choose linking", link=link)
        if group is not None:
            _keep(target, "choose grouping", group=group)
        if load_settings(target.database).triage.recall:
            _embed(target, cluster)  # relevance is judged by meaning too
        triage_pending(target)
        _extract(target, allow_remote or any(each.allow_remote for each in chosen.llms), cluster)
        link_pending(target)
        _embed(target, cluster)
        group_pending(target)
        return target.status.get()


def _use_embedder(project: Project, name: str) -> None:
    if name != NO_EMBEDDER:
        load_embedder(name)  # one that cannot be loaded is not kept
    _keep(project, "choose embedder", embedder=None if name == NO_EMBEDDER else name)


def _keep(project: Project, action: str, **choices: Any) -> None:
    with project.database.writing():
        settings = replace(load_settings(project.database), **choices)
        save_settings(Changing(project.database, project.author, action, ""), settings)


def _extract(project: Project, allow_remote: bool, cluster: Cluster | None) -> None:
    database = project.database
    settings = load_settings(database)
    if not settings.extractor:
        if settings.schema:
            log.warning("The project has no model, so nothing is extracted. Name one with --model, or train one.")
        return
    if not (count := Task(database, "extract", settings).remaining()):
        return
    with stored_team(project, settings, allow_remote) as team:
        change = Changing(database, project.author, "run", f"Extract with {settings.extractor['name']}")
        task = Extraction(change, settings, team.schema)
        pending = (pair for batch in task.pending() for pair in task.unreviewed(batch))
        results = _keyed(partial(extract_on, cluster, team) if cluster else team, pending)
        with Notes() as notes, progress_bar(iterable=results, total=count, desc="Extracting", unit=" documents") as bar:
            for batch in _paced(iter(bar)):
                notes.add(f"Failed: {document.error}" for document in task.save(batch))


def _embed(project: Project, cluster: Cluster | None) -> None:
    task = Embedding(project.database, load_settings(project.database))
    if task.settings.embedder and (count := task.remaining()):
        embedder = load_embedder(task.settings.embedder)

        def here(texts: Iterable[str]) -> Iterator[Embedded]:
            return (each for some in chunks(texts, _EMBEDDED_AT_ONCE) for each in embed_texts(some, embedder))

        pending = ((key, document.text) for batch in task.pending() for key, document in batch)
        results = _keyed(partial(embed_on, cluster, embedder) if cluster else here, pending)
        with progress_bar(iterable=results, total=count, desc="Embedding", unit=" documents") as bar:
            for batch in _paced(iter(bar)):
                task.save(dict(batch))


def _keyed(stage: Callable[[Iterable[T]], Iterable[R]], pairs: Iterable[tuple[int, T]]) -> Iterator[tuple[int, R]]:
    """For a stage that keeps the order, and may read ahead."""
    keys, items = tee(pairs)
    return zip((key for key, _ in keys), stage(item for _, item in items), strict=True)


def _paced(results: Iterator[T]) -> Iterator[list[T]]:
    batch, started = [], time.monotonic()
    for result in results:
        batch.append(result)
        if time.monotonic() - started >= _SAVE_SECONDS or len(batch) >= 1_000:
            yield batch
            batch, started = [], time.monotonic()
    if batch:
        yield batch
