"""Several extractors as one: they vote on each value, and a language model may settle what only one of them found."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import tee

from msgspec.structs import replace

from verbale.committee.conflicts import settle
from verbale.committee.overlaps import Overlaps
from verbale.committee.vote import Motion, assemble, motions
from verbale.core.errors import InputError
from verbale.core.extractor import Extractor, done, failed
from verbale.core.labels import labels_of, with_labels
from verbale.core.progress import log
from verbale.core.records import Document, Filler, Reject, Span
from verbale.core.schema import Schema
from verbale.core.text import fold
from verbale.models.llm import NoAnswer, Unavailable

Confirm = Callable[[Document, str, Span], bool]
"""Whether a span of a document is a value under a heading. May raise NoAnswer or Unavailable."""

CONFIRMER = "confirmation"

_Ballots = dict[str, dict[str, list[Filler]]]  # by heading, then by member


class Committee:
    """A value needs `votes`, by default those of half the members that looked for its label, and one fewer if it won
    under a role with which the `examples` show its own to share values.

    With `weights` by member, and no `votes` or `confirm`, mentions are left to `conflicts.settle` instead.
    """

    name = "committee"

    def __init__(
        self,
        members: Sequence[Extractor],
        schema: Schema,
        votes: int | None = None,
        confirm: Confirm | None = None,
        weights: Mapping[str, float] | None = None,
        examples: Iterable[Document] = (),
    ) -> None:
        self.schema, self._votes, self._confirm, self._labels = schema, votes, confirm, schema.labels()
        self._weights = None if votes or confirm else weights
        self._overlaps = Overlaps(() if votes else examples, schema)
        self._members: dict[str, Extractor] = {}
        seen: Counter[str] = Counter()
        for member in members:
            if not any(map(schema.heading, member.schema.labels())):
                raise InputError(f"{member.name} finds none of the labels of the schema {schema.name}.")
            seen[member.name] += 1
            self._members[member.name if seen[member.name] == 1 else f"{member.name} ({seen[member.name]})"] = member

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        originals, *copies = tee(documents, len(self._members) + 1)
        lost: list[str] = []
        results = [self._work(member, copy, lost) for member, copy in zip(self._members.values(), copies, strict=True)]
        for document, *annotated in zip(originals, *results, strict=True):
            yield (
                document
                if document.failed
                else self._decide(document, dict(zip(self._members, annotated, strict=True)))
            )

    def _work(self, member: Extractor, documents: Iterator[Document], lost: list[str]) -> Iterator[Document]:
        """A member that cannot go on at all abstains from then on, unless it is the last."""
        given, waiting = tee(map(_unlabelled, documents))
        try:
            for result in member(given):
                next(waiting)
                yield result
        except Unavailable as error:
            lost.append(member.name)
            if len(lost) == len(self._members):
                raise
            log.warning("%s abstains from here on. %s", member.name, error)
            del given
            cause = str(error).rstrip(".")
            yield from (failed(document, member, cause) for document in waiting)

    def _decide(self, document: Document, results: dict[str, Document]) -> Document:
        abstained = {name: (r.error or "").removeprefix(f"{r.id}: ") for name, r in results.items() if r.failed}
        if not (voters := {name: result for name, result in results.items() if not result.failed}):
            causes = "; ".join(f"{name}: {cause.rstrip('.')}" for name, cause in abstained.items())
            return replace(failed(document, self, f"every member failed ({causes})"), abstained=abstained)
        rejects = list({(r.label, r.text): r for result in voters.values() for r in result.rejects}.values())
        found, ballots = {}, self._ballots(voters)
        if self._weights:
            found = settle({h: given for h, given in ballots.items() if not self._labels[h].event}, self._weights)
        tabled = {h: motions(given, self._labels[h]) for h, given in ballots.items() if h not in found}
        for heading, proposed in tabled.items():
            size, seconded = len(ballots[heading]), self._overlaps.seconded(heading, tabled)
            carried = [m for m in proposed if self._carries(document, heading, m, size, seconded, abstained)]
            found[heading] = assemble(carried, self._labels[heading])
            kept = {id(span) for filler in found[heading] for span in filler}
            rejects += [
                Reject(heading, span.text, f"outvoted, with {len(votes)} of {size} votes", span)
                for span, votes in proposed
                if id(span) not in kept
            ]
        warnings = [f"{name} abstained: {cause}" for name, cause in abstained.items()]
        warnings += [f"{name}: {warning}" for name, result in voters.items() for warning in result.warnings]
        decided = done(with_labels(document, self.schema, found), self, (h for h in self._labels if h not in ballots))
        repairs = dict(sum((Counter(result.repairs) for result in voters.values()), Counter[str]()))
        decided = replace(decided, rejects=rejects, warnings=document.warnings + warnings, repairs=repairs)
        return replace(decided, made_by=list(voters), abstained=abstained)

    def _ballots(self, voters: dict[str, Document]) -> _Ballots:
        ballots: _Ballots = {}
        for name, result in voters.items():
            schema = self._members[name].schema
            for own, fillers in labels_of(result, schema).items():
                heading = own if own in self._labels else self.schema.heading(own)
                if heading and own not in result.unchecked:
                    ballots.setdefault(heading, {})[name] = [[s for s in f if isinstance(s, Span)] for f in fillers]
        return ballots

    def _carries(
        self,
        document: Document,
        heading: str,
        motion: Motion,
        voters: int,
        seconded: set[str],
        abstained: dict[str, str],
    ) -> bool:
        if self._confirm and len(motion.votes) == 1 < voters and CONFIRMER not in abstained:
            try:
                if confirmed := self._confirm(document, heading, motion.span):
                    motion.span.votes.append(CONFIRMER)
                return confirmed
            except (NoAnswer, Unavailable) as error:
                abstained[CONFIRMER] = str(error)
        return len(motion.votes) + (fold(motion.span.text) in seconded) >= min(self._votes or voters / 2, voters)


def _unlabelled(document: Document) -> Document:
    """So that all that a member returns is its own work."""
    return replace(document, mentions=None, events=None, annotation=None, rejects=[], warnings=[], unchecked=[])
