"""Incidents in a project: the stage `group` of a run, and their table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from verbale.api.grouping import places_in
from verbale.api.project import Project, ProjectSource, opened
from verbale.core.incidents import seed_of
from verbale.core.progress import progress_bar
from verbale.grouping.clustering import Clustering
from verbale.grouping.corpus import Corpus
from verbale.grouping.fitting import from_verdicts
from verbale.grouping.profiles import IsPlace, Profile, profile_of
from verbale.grouping.reports import reports_of
from verbale.grouping.weights import Weights, default_weights, explained
from verbale.retrieval.passages import unpack
from verbale.store.changes import Changing
from verbale.store.incidents.stage import Group, Grouping, Pending
from verbale.store.incidents.states import WHOLE, Place
from verbale.store.incidents.views import incident_table
from verbale.store.records import Rows
from verbale.store.settings import load_settings
from verbale.store.subjects import State


class _Kept(NamedTuple):
    """What a project keeps of a report, for later ones to be compared with."""

    event: str
    seed: str
    profile: Profile


def incidents(
    project: ProjectSource, output: str | Path | None = None, *, type: str | None = None, delimiter: str = ","
) -> Rows:
    """One row for each incident, or each of one event `type`, as in the SQL view. It is written to any `output` too."""
    with opened(project) as source:
        table = incident_table(source.database, type)
    if output is not None:
        from verbale.writers import write_rows

        write_rows(table.columns, table.rows, output, delimiter=delimiter)
    return table


def group_pending(project: Project) -> None:
    settings = load_settings(project.database)
    task = Grouping(Changing(project.database, project.author, "run", "Group into incidents"), settings)
    if not (task.recipe and (count := task.remaining())):
        return
    is_place, has_reports = places_in(settings.schema), False
    with progress_bar(total=count, desc="Grouping", unit=" documents") as bar:
        for keys, pending in task.batches():
            task.keep(keys, pending, {key: _profiles(each, is_place) for key, each in pending.items()})
            has_reports |= bool(pending)
            bar.update(len(keys))
        if has_reports:
            _place_new(task)
    task.finish()


def _profiles(pending: Pending, is_place: IsPlace) -> bytes:
    """A report's meaning is that of the passage in which it begins."""
    kept = []
    for number, report in enumerate(reports_of(pending.document)):
        meaning = b""
        if pending.vectors:
            ranges, vectors = unpack(pending.vectors)
            meaning = vectors[ranges[:-1, 1].searchsorted(report.start, "right")].tobytes()
        event = (report.event and report.event.id) or WHOLE
        kept.append(_Kept(event, seed_of(report.document, number), profile_of(report, meaning, is_place)))
    return msgspec.msgpack.encode(kept)


def _place_new(task: Grouping) -> None:
    """No lock is held while the reports are compared."""
    with task.database.reading():
        decode, settled, verdicts = msgspec.msgpack.Decoder(list[_Kept]).decode, task.settled(), task.verdicts()
        kept = {(key, number): each for key, content in task.profiles() for number, each in enumerate(decode(content))}
    if kept.keys() <= settled.keys():
        return
    names, firsts = list(kept), dict[str, int]()
    numbers = [firsts.setdefault(settled[name], at) if name in settled else -1 for at, name in enumerate(names)]
    clustering = Clustering(
        Corpus([each.profile for each in kept.values()], [key for key, _ in names]), np.array(numbers)
    )
    groups = clustering.run(_weights(clustering, names, verdicts)).tolist()

    new: dict[int, list[int]] = defaultdict(list)
    for at in (at for at, number in enumerate(numbers) if number < 0):
        new[groups[at]].append(at)

    def placings() -> Iterator[Group]:
        for group, reports in new.items():
            why = {at: explained(clustering.why[at]) for at in reports if at in clustering.why}
            places = {Place(names[at][0], kept[names[at]].event): why.get(at) for at in reports}
            yield Group(settled.get(names[group]), kept[names[group]].seed, places)

    ids = {at: id for id, at in firsts.items()} | dict(zip(new, task.place(placings()), strict=True))
    doubts = clustering.doubts()
    task.doubt(
        (ids[a], ids[b], explained(why)) for (a, b), why in zip(doubts.groups.tolist(), doubts.reasons, strict=True)
    )


def _weights(clustering: Clustering, names: Sequence[tuple[int, int]], verdicts: list[State]) -> Weights:
    """Fitted to people's merges and splits, as far as their reports are still there."""
    rows, lessons = {name: at for at, name in enumerate(names)}, []
    for verdict in verdicts:
        one, other = ([rows[key, number] for key, number in side if (key, number) in rows] for side in verdict["sides"])
        lessons += [(one, other, verdict["same"])] if one and other else []
    return from_verdicts(clustering, lessons, default_weights())
