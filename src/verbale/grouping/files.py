"""Grouping documents that are in no project."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from verbale.core.incidents import Explanation, is_chatter, new_incident, seed_of
from verbale.core.records import Document
from verbale.grouping.clustering import Clustering, Judge
from verbale.grouping.corpus import Corpus
from verbale.grouping.judging import excerpt, verdict
from verbale.grouping.profiles import Profile
from verbale.grouping.reports import Report, reports_of
from verbale.grouping.weights import Weights, explained
from verbale.models.llm import Client

Profiler = Callable[[Sequence[Report]], list[Profile]]

WHY = "grouping"
"""The key of the `meta` that explains a report's incident: an event's, or the document's if it has none."""

_AT_ONCE = 256


class Pile:
    """Documents, packed until all have been seen, and their reports."""

    def __init__(self, documents: Iterable[Document], profiler: Profiler, client: Client | None = None) -> None:
        self._client, self._packed, self._excerpts = client, list[bytes](), list[str]()
        self._originals: dict[str, range] = {}  # the reports of each document that has any, by its id
        self.reports: list[range] = []  # those of each document; a copy has its original's
        self._profiles, self._owners, self._seeds = list[Profile](), list[int](), list[str]()
        waiting: list[Report] = []
        for document in documents:
            waiting += self._add(document)
            if len(waiting) >= _AT_ONCE:
                self._profiles += profiler(waiting)
                waiting = []
        self._profiles += profiler(waiting)

    def __len__(self) -> int:
        return len(self._owners)

    def clustering(self) -> Clustering:
        return Clustering(Corpus(self._profiles, self._owners))

    def grouped(self, weights: Weights) -> Iterator[Document]:
        """An incident's id follows from its first report, so it stays as later documents are added."""
        groups, why, ids, taken = [], {}, dict[int, str](), set[str]()
        if len(self):
            clustering = self.clustering()
            groups, why = clustering.run(weights, self._judge()).tolist(), clustering.why
        for group in sorted(set(groups)):
            taken.add(ids.setdefault(group, new_incident(self._seeds[group], taken.__contains__)))
        for packed, reports in zip(self._packed, self.reports, strict=True):
            notes = [explained(why[at]) if at in why else None for at in reports]
            yield _filled(msgspec.json.decode(packed, type=Document), [ids[groups[at]] for at in reports], notes)

    def _add(self, document: Document) -> list[Report]:
        original = self._originals.get(str(document.meta.get("copy_of")))
        reports = reports_of(document) if _is_grouped(document) and original is None else []
        own = range(len(self), len(self) + len(reports))
        self._owners += [len(self._packed)] * len(reports)
        self._seeds += [seed_of(document, number) for number in range(len(reports))]
        self._excerpts += map(excerpt, reports if self._client else ())
        self._packed.append(msgspec.json.encode(document))
        self.reports.append(original if original and _is_grouped(document) else own)
        self._originals |= {document.id: own} if own else {}
        return reports

    def _judge(self) -> Judge | None:
        if not (client := self._client):
            return None
        excerpts = self._excerpts
        return lambda pairs: list(client.map(lambda at: verdict(client, excerpts[at[0]], excerpts[at[1]]), pairs))


def _is_grouped(document: Document) -> bool:
    return not (document.failed or document.meta.get("set_aside") or is_chatter(document))


def _filled(document: Document, incidents: list[str], notes: list[Explanation | None]) -> Document:
    """Whatever incidents it came with are replaced."""

    def noted(meta: dict[str, object], note: Explanation | None) -> dict[str, object]:
        return {key: value for key, value in meta.items() if key != WHY} | ({WHY: note._asdict()} if note else {})

    own = iter(zip(incidents, notes, strict=True))
    events = document.events and [
        replace(event, incident=incident, meta=noted(event.meta, note))
        for event in document.events
        for incident, note in [next(own, (None, None))]
    ]
    meta = noted(document.meta, None if events or not notes else notes[0])
    return replace(document, events=events, meta=meta, incidents=list(dict.fromkeys(incidents)))
