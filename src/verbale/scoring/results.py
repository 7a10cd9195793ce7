"""Scores as records, and as text for a terminal."""

from typing import Literal

from verbale.core.records import Record
from verbale.core.text import printable
from verbale.scoring.variables import ValueScores

METRICS = {"em": "EM", "pm": "PM", "ls": "LS", "strict": "Strict"}
_CEAF = {"phi3": "CEAF-RME phi3", "a": "CEAF-RME a"}
_LINKS = {"end_to_end": "end to end", "nil": "NIL", "muc": "new, MUC", "b3": "new, B3", "ceaf_e": "new, CEAF-e"}
_COLUMNS = ("Precision", "Recall", "F1", "95% interval")
_ROLES_SHOWN = 10
Kind = Literal["missed", "spurious", "boundary", "wrong role", "misread"]


class Metric(Record):
    """From 0 to 100. `low` and `high` bound the 95% interval of F1, and are None with no resamples."""

    precision: float
    recall: float
    f1: float
    low: float | None = None
    high: float | None = None


class Metrics(Record):
    """A metric is None where it does not fit the schema or has nothing to count."""

    em: Metric | None = None
    pm: Metric | None = None
    ls: Metric | None = None
    strict: Metric | None = None
    strings: Metric | None = None
    phi3: Metric | None = None
    a: Metric | None = None


class LabelMetrics(Metrics, kw_only=True):
    """`support` counts the gold values."""

    support: int


class Mistake(Record):
    """For a wrong role, `label` is the gold label and `predicted_label` the one that the value was given."""

    document: str
    label: str
    kind: Kind
    gold: str | None = None
    predicted: str | None = None
    predicted_label: str | None = None


class Accuracy(Record):
    """From 0 to 100. `link_or_nil` asks for the right id, or for none of the knowledge base's where it has none.
    `incremental` also asks that a new entity be new, and that a returning one be recognised."""

    mentions: int
    link_or_nil: float
    incremental: float


class LinkScores(Record):
    """`metrics` has `end_to_end` and `nil`, and over the mentions of new entities `muc`, `b3` and `ceaf_e`."""

    all: Accuracy
    kinds: dict[str, Accuracy]
    types: dict[str, Accuracy]
    batches: dict[str, Accuracy]
    recall_at: dict[int, float]
    metrics: dict[str, Metric]

    def rows(self) -> list[list[str]]:
        batches = {f"batch {name}": each for name, each in self.batches.items()}
        rows = [[], ["Links", "Link or NIL", "Incremental", "", "", "Gold values"]]
        for name, each in [("all", self.all), *self.kinds.items(), *self.types.items(), *batches.items()]:
            figures = f"{each.link_or_nil:.1f}", f"{each.incremental:.1f}"
            rows.append([f"  {printable(name)}", *figures, "", "", f"{each.mentions:,}"])
        rows += [[], ["Links", *_COLUMNS, ""]]
        rows += [[f"  {_LINKS[name]}", *_figures(metric), ""] for name, metric in self.metrics.items()]
        return rows + [
            [f"  candidates, first {k}", "", f"{share:.1f}", "", "", ""] for k, share in self.recall_at.items()
        ]


class WordErrors(Record):
    """`rate` is the errors for every 100 of the gold `words`."""

    rate: float
    words: int
    substituted: int
    deleted: int
    inserted: int


class IncidentScores(Record):
    """Of the `gold` and the `predicted` sets of documents, `identical` ones are on both sides."""

    sets: Metric
    identical: int
    gold: int
    predicted: int

    def rows(self) -> list[list[str]]:
        shares = (f"{100 * self.identical / max(count, 1):.1f}" for count in (self.predicted, self.gold))
        return [
            [],
            ["Incidents", *_COLUMNS, "Gold values"],
            ["  set F1", *_figures(self.sets), f"{self.gold:,}"],
            [f"  identical sets: {self.identical:,}", *shares, "", "", ""],
        ]


class AnswerScores(Record):
    """From 0 to 100, by the first answer: `accuracy` over all questions, and `precision` over those `answered`.

    `whole` asks for all the gold answers and no other, and `within` for one of them inside the first answer.
    """

    accuracy: float
    answered: float
    whole: float
    within: float
    precision: float | None = None

    def rows(self) -> list[list[str]]:
        named = ("Accuracy", self.accuracy), ("Answered", self.answered), ("Precision", self.precision)
        looser = ("All answers right", self.whole), ("Right within the first", self.within)
        return [[name, "-" if share is None else f"{share:.1f}"] for name, share in (*named, *looser)]


class Scores(Record):
    """For reports with sources, `source` scores the roles filled from those, and `same_event` the judgements.

    `spans` has the six criteria for mentions, such as `strong_typed`.
    """

    documents: int
    micro: Metrics
    macro: Metrics
    labels: dict[str, LabelMetrics]
    errors: list[Mistake]
    warnings: list[str]
    source: "Scores | None" = None
    same_event: Metric | None = None
    spans: dict[str, Metric] = {}
    word_errors: WordErrors | None = None
    linking: LinkScores | None = None
    answers: AnswerScores | None = None
    values: ValueScores | None = None
    incidents: IncidentScores | None = None
    slots: dict[str, Metric] = {}  # for the event type, for each role, and `micro`

    def table(self) -> str:
        """One block per metric: a row for each label, then the averages."""
        if self.answers:
            return "\n".join([f"Questions: {self.documents:,}", *_aligned(self.answers.rows(), "<>")])
        if errors := self.word_errors:
            return (
                f"Documents: {self.documents:,}\nWord error rate: {errors.rate:.1f}% of {errors.words:,} words "
                f"({errors.substituted:,} substituted, {errors.deleted:,} deleted, {errors.inserted:,} inserted)"
            )
        rows = self._rows("Report, " if self.source else "") + (self.source._rows("Source, ") if self.source else [])
        if self.spans:
            rows += [[], ["Mentions", *_COLUMNS, ""]]
            rows += [[f"  {name.replace('_', ', ')}", *_figures(metric), ""] for name, metric in self.spans.items()]
        if self.slots:
            rows += [[], ["Slot F1, event by event", *_COLUMNS, ""]]
            rows += [[f"  {printable(name)}", *_figures(metric), ""] for name, metric in self.slots.items()]
        if self.values:
            rows += self.values.rows()
        if self.linking:
            rows += self.linking.rows()
        if self.incidents:
            rows += self.incidents.rows()
        if self.same_event:
            rows += [[], ["Same event", *_COLUMNS, ""], ["  yes", *_figures(self.same_event), ""]]
        return "\n".join([f"Documents: {self.documents:,}", *_aligned(rows, "<>>>>>")])

    def error_table(self) -> str:
        """One row per error."""
        rows = [["Document", "Label", "Error", "Gold", "Predicted"]]
        for place, errors in (("", self.errors), (" (source)", self.source.errors if self.source else [])):
            for error in errors:
                given = f"{error.predicted} (as {error.predicted_label})" if error.predicted_label else error.predicted
                cells = error.document + place, error.label, error.kind, error.gold, given
                rows.append([printable(cell or "-") for cell in cells])
        return "\n".join(_aligned(rows, "<<<<<"))

    def _rows(self, prefix: str) -> list[list[str]]:
        """CEAF-RME lists only the commonest roles, as there may be hundreds, and none if EM has listed them all."""
        support = {label: f"{metrics.support:,}" for label, metrics in self.labels.items()}
        commonest = sorted(self.labels.items(), key=lambda item: -item[1].support)[
            : 0 if self.micro.em else _ROLES_SHOWN
        ]
        rows: list[list[str]] = []
        for name, title in (METRICS | {"strings": "Set of strings"} | _CEAF).items():
            if getattr(self.micro, name):
                labels = commonest if name in _CEAF else self.labels.items()
                rows += [[], [prefix + title, *_COLUMNS, "Gold values"]]
                rows += [
                    [f"  {printable(label)}", *_figures(metric), support.get(label, "")]
                    for label, metrics in [*labels, ("micro", self.micro), ("macro", self.macro)]
                    if (metric := getattr(metrics, name))
                ]
        return rows


def _figures(metric: Metric) -> list[str]:
    interval = "-" if metric.low is None else f"{metric.low:.1f} - {metric.high:.1f}"
    return [f"{metric.precision:.1f}", f"{metric.recall:.1f}", f"{metric.f1:.1f}", interval]


def _aligned(rows: list[list[str]], sides: str, widest: int = 40) -> list[str]:
    widths = [min(widest, max(map(len, column))) for column in zip(*filter(None, rows), strict=True)]
    return [
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=False)).rstrip()
        for row in rows
    ]
