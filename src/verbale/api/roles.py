"""Filling the roles of a report's event, and judging whether its source tells of that event."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from verbale.api.files import Inputs, SchemaSource, each_of, readable, stream
from verbale.api.teams import load_replies
from verbale.arguments.answers import AnswerFiller
from verbale.arguments.asking import Asker
from verbale.arguments.edges import Edges
from verbale.arguments.examples import Example, examples_of
from verbale.arguments.filling import RoleFiller, Side, failure, fill, unlabelled
from verbale.arguments.judging import Judge, by_weights, judged
from verbale.arguments.model import RoleModel
from verbale.arguments.replayed import Replayer
from verbale.arguments.reports import OF_SOURCE, as_report
from verbale.arguments.trained import ModelFiller
from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema_file import load_schema
from verbale.models.llm import LLM, Client
from verbale.models.runtime import cores
from verbale.readers import Columns

Paths = str | Path | Iterable[str | Path]


def fill_roles(
    inputs: Inputs,
    model: str | Path | RoleModel | None = None,
    *,
    side: Side | None = None,
    schema: SchemaSource | None = None,
    sources: Inputs = (),
    llm: LLM | None = None,
    replies: Paths = (),
    examples: Inputs = (),
    shots: int = 2,
    cache: str | Path | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
    threads: int | None = None,
) -> Iterator[Document]:
    """Stream reports with the roles of their events filled: from the report, from its source, or from both.

    Beside `llm` or `replies`, a `model` only trims their answers. `examples` are shown to the LLM, and say where
    fillers begin. By default `side` is both, or what the replies are about.
    """
    if side not in (None, "report", "source", "both") or shots < 0:
        raise InputError("--from must be `report`, `source` or `both`, and --shots 0 or more.")
    job = _Job(model, schema, llm, replies, cache, threads)
    shown: list[Example] = []
    if paths := list(each_of(examples)):
        shown = examples_of(readable(stream(paths, job.schema, columns, examples=True), "examples"), job.schema)
        if not shown:
            raise InputError("No document in the examples has a label. They need `events` or `annotation`.")
    filler: RoleFiller
    if answerer := job.replayer or (job.client and Asker(job.client, shown, shots)):
        filler = AnswerFiller(answerer, Edges(shown), job.model)
    elif job.model and not shown:
        filler = ModelFiller(job.model)
    else:
        raise InputError("--examples are for an LLM. A model learns from them with `verbale train-roles`.")
    work = partial(fill, filler=filler, side=side or job.side, schema=job.schema, known=job.known)
    return job.run(work, _reports(inputs, sources, columns, skip))


def same_event(
    inputs: Inputs,
    model: str | Path | RoleModel | None = None,
    *,
    schema: SchemaSource | None = None,
    sources: Inputs = (),
    llm: LLM | None = None,
    replies: Paths = (),
    cache: str | Path | None = None,
    columns: Columns | None = None,
    skip: Collection[str | Path] = (),
) -> Iterator[Document]:
    """Stream reports, each with whether its source tells of the `same_event`, and the `same_event_score`."""
    job = _Job(model, schema, llm, replies, cache, threads=1)
    answerer = job.replayer or (job.client and Asker(job.client))
    judge: Judge
    if answerer and not job.model:
        judge = answerer.judge
    elif job.model and not answerer:
        judge = by_weights(job.model.manifest.judge)
    else:
        raise InputError("Give one judge: --model, --llm or --replies.")
    return job.run(
        partial(judged, judge=judge, schema=job.schema, known=job.known), _reports(inputs, sources, columns, skip)
    )


class _Job:
    """What does the work, loaded and checked."""

    def __init__(
        self,
        model: str | Path | RoleModel | None,
        schema: SchemaSource | None,
        llm: LLM | None,
        replies: Paths,
        cache: str | Path | None,
        threads: int | None,
    ) -> None:
        files = [replies] if isinstance(replies, str | Path) else list(replies)
        if (llm and files) or not (model or llm or files):
            raise InputError("Give --model, or one of --llm and --replies.")
        if threads is not None and threads < 1:
            raise InputError(f"--threads must be 1 or more, not {threads}.")
        self._threads = threads or cores()
        self.schema = None if schema is None else load_schema(schema)
        self.model = model if model is None or isinstance(model, RoleModel) else RoleModel(model)
        self.known = self.model.manifest.events if self.model else {}
        self.client = Client(llm, cache) if llm else None
        read = {id: reply for file in files for id, reply in load_replies(file).items()}
        self.replayer = Replayer(Path(files[0]).stem, read) if files else None
        of_source = {id.endswith(OF_SOURCE) for id in read}
        self.side: Side = "both" if len(of_source) != 1 else "source" if True in of_source else "report"

    def run(self, work: Callable[[Document], Document], reports: Iterator[Document]) -> Iterator[Document]:
        if self.client:
            yield from self.client.map(work, reports)
            log.info("%s: %s.", self.client.llm.model, self.client.usage)
            return
        with ThreadPoolExecutor(self._threads) as pool:
            while batch := list(islice(reports, 8 * self._threads)):
                yield from pool.map(work, batch)


def _reports(
    inputs: Inputs, sources: Inputs, columns: Columns | None, skip: Collection[str | Path]
) -> Iterator[Document]:
    """Each report that lacks a source gets the one that its `source_id` names, or else the only one."""
    cited = {source.id: source for source in stream(sources, None, None, skip, examples=False)}
    by_name = {Path(id).name: source for id, source in cited.items()}
    if len(by_name) < len(cited):  # a file's name will not do where it might mean two
        by_name = {}

    def with_source(report: Document) -> Document:
        id = str(report.meta.get("source_id") or (next(iter(cited)) if len(cited) == 1 else ""))
        if report.failed or report.source or not (id and cited):
            return report
        source = cited.get(id) or by_name.get(id)
        if source is None or source.failed:
            cause = f"cannot be read: {source.error}" if source else "is not among the --sources"
            return failure(replace(unlabelled(report), same_event=None), f"its source {id} {cause}")
        return replace(report, source=source)

    return map(with_source, map(as_report, stream(inputs, None, columns, skip, examples=False)))
