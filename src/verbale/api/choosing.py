"""Finding out which examples to show an LLM, and how many."""

import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from verbale.api.files import Inputs, SchemaSource
from verbale.api.teams import Team, load_labelled, several
from verbale.core.errors import InputError
from verbale.core.progress import log, progress_bar
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.models.llm import LLM
from verbale.prompting.comparison import Comparison, Trial
from verbale.prompting.plot import plot as draw
from verbale.readers import Columns
from verbale.scoring import score_documents
from verbale.writers import write_documents
from verbale.writers.whole import whole_file


def choose(
    labelled: Inputs,
    output: str | Path | None = None,
    *,
    schema: SchemaSource,
    examples: Inputs = (),
    llm: LLM | None = None,
    replies: Sequence[str | Path] = (),
    check: Inputs | None = None,
    sizes: Sequence[int] = (0, 1, 2, 4),
    sets: int = 3,
    plot: str | Path | None = None,
    seed: int = 0,
    cache: str | Path | None = None,
    columns: Columns | None = None,
) -> Comparison:
    """Score `sets` random sets of `examples` of each size on `labelled` documents, and write the best to `output`.

    The second split is `check`, or else the second half of `labelled`. With `replies` in place of an `llm`, the files
    are compared. `plot` names an SVG file.
    """
    if bool(llm) == bool(replies) or (llm and not examples) or (replies and output):
        raise InputError("Give --llm with --examples to choose from; or --replies to compare, with no --output.")
    if sets < 1 or not sizes or min(sizes) < 0:
        raise InputError("--sets must be 1 or more, and --sizes 0 or more.")
    if plot and Path(plot).suffix.lower() != ".svg":
        raise InputError("The plot is an SVG picture: end its name with .svg.")
    loaded = load_schema(schema)
    pool = load_labelled(examples, "examples", loaded, columns) if examples else []
    splits = _splits(labelled, check, pool, loaded, columns)
    drawn = list(_sets(pool, sizes, sets, random.Random(seed))) if llm else []
    teams = [
        (
            ", ".join(e.id for e in shown) or "no examples",
            Team.of(schema=loaded, llm=llm, examples=shown, shots=len(shown), cache=cache),
        )
        for shown in drawn
    ]
    teams += [(str(path), Team.of(schema=loaded, replies=path, examples=pool)) for path in several(replies)]
    log.info("Comparing %d sets on %d and %d documents.", len(teams), *map(len, splits))
    with progress_bar(iterable=teams, unit=" sets") as counted:
        ranked = sorted(((_trial(name, team, splits), team) for name, team in counted), key=lambda pair: -pair[0].first)
    if all(trial.failed == sum(map(len, splits)) for trial, _ in ranked):
        raise InputError("Every document failed, so there is nothing to compare. `verbale extract` shows the causes.")
    comparison = Comparison("EM" if loaded.events else "Strict", [trial for trial, _ in ranked])
    if output:
        write_documents(ranked[0][1].examples, output, loaded)
    if plot:
        with whole_file(plot) as file:
            file.write(draw(comparison).encode())
    return comparison


def _splits(
    labelled: Inputs, check: Inputs | None, pool: list[Document], schema: Schema, columns: Columns | None
) -> list[list[Document]]:
    """The examples themselves are not scored. Halves keep neighbours, which often tell one story, on one side."""
    shown = {example.text for example in pool}
    first, *second = (
        [document for document in load_labelled(given, "labelled data", schema, columns) if document.text not in shown]
        for given in filter(None, [labelled, check])
    )
    splits = [first, *second] if second else [first[: len(first) // 2], first[len(first) // 2 :]]
    if not all(splits):
        raise InputError("Each of the two splits needs labelled documents that are not among the examples.")
    return splits


def _sets(pool: list[Document], sizes: Sequence[int], count: int, rng: random.Random) -> Iterator[list[Document]]:
    for size in sorted({min(size, len(pool)) for size in sizes}):
        drawn: set[tuple[int, ...]] = set()
        while len(drawn) < min(count, math.comb(len(pool), size)):
            drawn.add(tuple(sorted(rng.sample(range(len(pool)), size))))
        yield from ([pool[at] for at in indexes] for indexes in sorted(drawn))


def _trial(name: str, team: Team, splits: list[list[Document]]) -> Trial:
    """A failed document counts as one in which nothing was found."""
    results = team(Document(document.id, document.text) for split in splits for document in split)
    scores, failed = [], 0
    for split in splits:
        found = [next(results) for _ in split]
        failed += sum(document.failed for document in found)
        micro = score_documents(split, found, team.schema, resamples=0).micro
        scores.append(round(metric.f1, 1) if (metric := micro.em or micro.strict) else 0.0)
    return Trial(name, len(team.examples) if team.clients else None, scores[0], scores[1], failed)
