"""The signs that two groups of reports tell of one incident, for many pairs at once."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from verbale.grouping.corpus import HAPPENED, MEANING, PUBLISHED, Corpus, Numbers, Rows
from verbale.grouping.index import Index
from verbale.grouping.profiles import FIELDS

Signs = dict[str, Numbers]
"""By name, each with its strength for each pair. A name is a reason, a colon and a detail."""

ONE_DOCUMENT = "odds: in one document"
_CALM, _DENSEST = 0.035, 0.09  # the crowd from which likeness is discounted, and that at which it is discounted most
_RELATED = 0.45  # the cosine between the meanings of reports that only share a subject
_TERMS_AT_ONCE = 4_000_000


def compare(index: Index, members: csr_array, pairs: Numbers) -> Iterator[Signs]:
    """The signs for rows of two groups, a batch at a time. `members` has a row of reports for each group."""
    involved, places = np.unique(pairs, return_inverse=True)
    corpus, members = index.corpus, members[involved]
    rows, lone, crowds = corpus.reports.summed(members), corpus.lone_terms(members), index.crowds(members)
    rows.terms.sort_indices()
    squares, places = corpus.by_field(rows.terms.power(2)), places.reshape(-1, 2)
    work = (np.diff(rows.terms.indptr)[places].sum(1) + 2 * rows.meanings.shape[1]).cumsum()
    for batch in np.split(places, np.flatnonzero(np.diff(work // _TERMS_AT_ONCE)) + 1):
        one, other = batch.T
        sides = _Sides(
            corpus, rows[one], rows[other], np.sqrt(squares[batch].prod(1)), (lone[one] + lone[other]).sign()
        )
        discount = _CALM / crowds[batch].mean(1).clip(_CALM, _DENSEST)
        yield sides.likeness(discount) | sides.time(discount) | sides.odds(discount)


class _Sides:
    """By field: `mean` is the mean cosine between the two sides' reports, `cosine` that between their sums, and
    `terms` counts those that both have. `hearsay` is the share of the likeness that rests on terms which only one of a
    side's several reports has."""

    def __init__(self, corpus: Corpus, one: Rows, other: Rows, lengths: Numbers, lone: csr_array) -> None:
        self._one, self._other, self._pairs = one, other, one.known * other.known
        common = one.terms.multiply(other.terms)
        products = corpus.by_field(common)
        self.mean = _named(products / self._pairs[:, : len(FIELDS)].clip(1))
        self.cosine = _named(products / lengths.clip(1e-9))
        self.terms = _named(corpus.by_field(common.sign()))
        self.hearsay = _named(corpus.by_field(common.multiply(lone)) / products.clip(1e-9))
        self.voices = _named(np.minimum(one.known, other.known))  # the reports that have it, on the side with fewer

    def likeness(self, discount: Numbers) -> Signs:
        """Where many reports are alike, as in one province's crime news, likeness counts for less.

        Names and places count only as far as the wording agrees too: a town alone makes no incident. Between two
        languages, the meaning stands in for the wording.
        """
        mean, pairs = self.mean, self._pairs[:, MEANING]
        meaning = np.einsum("ij,ij->i", self._one.meanings, self._other.meanings) / pairs.clip(1)
        translated = self._differ("languages") * (meaning - _RELATED)
        words = np.maximum(mean["words"], translated).clip(0, 0.6)
        names = np.where(self.voices["names"] > 0, mean["names"].clip(0, 0.7), words)
        wording = np.sqrt(discount * words)
        return {
            "wording: words": wording,
            "wording: phrases": np.sqrt(discount * self.cosine["phrases"].clip(0, 0.25)),
            "names: more or less alike than the words": np.sqrt(discount * np.sqrt(words * names)) - wording,
            "meaning: alike": (pairs > 0) * (meaning - 0.6),
            "place: shared": np.sqrt(discount * np.minimum(mean["places"], 1.5 * words)),
            "place: another town": self._differ("towns"),
            "participants: shared": discount * np.minimum(mean["fillers"], 1.5 * words),
            "participants: others": self._disagreement("fillers"),
            "participants: same ages": discount * self.cosine["ages"],
            "participants: other ages": self._disagreement("ages"),
        }

    def time(self, discount: Numbers) -> Signs:
        """A report that tells of another day may be a sequel, which repeats the names but not the wording. With few
        names in common, or in the same wording, it is of a similar happening."""
        published, happened, cosine = self._gap(PUBLISHED), self._gap(HAPPENED), self.cosine
        is_published, has_happened = (self._pairs[:, [PUBLISHED, HAPPENED]] > 0).T
        is_stated = np.where(
            has_happened, (happened > 0) & (cosine["days"] == 0), self._differ("days") & (cosine["weekdays"] == 0)
        )
        is_hinted = ~has_happened & (cosine["days"] == 0) & (self._differ("weekdays") | (published > 3))
        few_names = ((5 - self.terms["names"] + self.terms["places"]) / 3).clip(0, 1)
        same_words = (5 * self.mean["phrases"] - 1).clip(0, 1)
        return {
            "time: published apart": is_published * (np.log1p(published.clip(0, 365)) - 1.5),
            "time: happened together": has_happened & (happened == 0),
            "time: happened apart": np.log1p(happened.clip(0, 30)),
            "time: same days": cosine["days"],
            "time: other days": self._differ("days"),
            "time: other weekdays": self._disagreement("weekdays"),
            "time: same years": discount * cosine["years"] * ~is_stated,
            "time: other years": self._disagreement("years"),
            "time: another day, and few names": (is_stated | is_hinted)
            * few_names
            * (2 * self.mean["words"]).clip(0, 1),
            "time: another day, in the same words": (is_stated | self._differ("weekdays")) * same_words,
        }

    def odds(self, discount: Numbers) -> Signs:
        smaller, larger = np.sort([self._one.sizes, self._other.sizes], axis=0)
        return {
            "odds: at first": np.ones(len(smaller)),
            "odds: both are many": np.log(smaller.clip(1, 12)),
            "odds: one is much reported": (larger.clip(1, 4) - 1) * (2 * discount - 1).clip(0),
            "odds: another type": self._differ("types"),
            "odds: it rests on one report": (5 * self.hearsay["words"] - 3.5).clip(0, 1),
            ONE_DOCUMENT: self._one.documents.multiply(self._other.documents).sum(1) > 0,
        }

    def _differ(self, field: str) -> Numbers:
        return np.asarray((self.voices[field] > 0) & (self.cosine[field] == 0))

    def _disagreement(self, field: str) -> Numbers:
        """It grows with the number of reports that stand behind it."""
        return np.asarray((1 - self.cosine[field]) * np.log1p(self.voices[field].clip(0, 12)))

    def _gap(self, date: int) -> Numbers:
        """The days between the two sides' mean periods; 0 where either has none."""
        at = 2 * (date - PUBLISHED)
        one, other = (each.days[:, at : at + 2] / each.known[:, [date]].clip(1) for each in (self._one, self._other))
        gap = np.maximum(one[:, 0] - other[:, 1], other[:, 0] - one[:, 1])
        return np.asarray(gap.round().clip(0) * (self._pairs[:, date] > 0))


def _named(columns: Numbers) -> Signs:
    return dict(zip(FIELDS, columns.T, strict=False))
