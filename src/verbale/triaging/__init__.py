"""Sorting a stream of documents: which are irrelevant, and which are copies."""

from collections.abc import Sequence

from verbale.core.records import Document
from verbale.core.triage import Finding, Rules
from verbale.triaging.keywords import Keywords
from verbale.triaging.relevance import Classifier, Vectors


class Sieve:
    """Keywords come first, and the classifier judges what they let through."""

    def __init__(self, rules: Rules, classifier: Classifier | None) -> None:
        self._required, self._excluded = Keywords(rules.require), Keywords(rules.exclude)
        self._classifier = classifier

    def by_keywords(self, document: Document) -> Finding:
        if keyword := self._excluded.first_in(document):
            return Finding("excluded", keyword)
        return Finding("no_keyword" if self._required and not self._required.first_in(document) else None)

    def __call__(self, documents: Sequence[Document], vectors_of: Vectors) -> list[Finding]:
        findings = list(map(self.by_keywords, documents))
        if self._classifier and (kept := [at for at, finding in enumerate(findings) if not finding.cause]):
            for at, score in zip(kept, self._classifier([documents[at] for at in kept], vectors_of), strict=True):
                is_kept = score >= self._classifier.estimate.threshold
                findings[at] = Finding(None if is_kept else "unlikely", relevance=round(score, 4))
        return findings
