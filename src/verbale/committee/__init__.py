"""Several extractors as one: they vote on each value, and a language model may settle what only one of them found."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import tee

from msgspec.structs import replace

from verbale.committee.conflicts import settle
from verbale.committee.events import agreed_type, match_events
from verbale.committee.overlaps import Overlaps
from verbale.committee.vote import Motion, assemble, motions
from verbale.core.errors import InputError
from verbale.core.extractor import Extractor, done, failed
from verbale.core.labels import event_type, has_many_events, labels_of, new_event, with_labels
from verbale.core.progress import log
from verbale.core.records import Document, Event, Filler, Reject, Span
from verbale.core.schema import Schema
from verbale.core.text import fold
from verbale.extraction.rules import Rules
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
            if schema.labels() and not any(map(schema.heading, member.schema.labels())):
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
        ballots, events = self._ballots(voters), None
        if has_many_events(self.schema):
            found = self._vote(
                document, {h: ballots[h] for h in self.schema.entities if h in ballots}, rejects, abstained
            )
            events = list(self._events(document, voters, ballots, rejects, abstained))
        else:
            found = self._vote(document, ballots, rejects, abstained)
        warnings = [f"{name} abstained: {cause}" for name, cause in abstained.items()]
        warnings += [f"{name}: {warning}" for name, result in voters.items() for warning in result.warnings]
        unchecked = (heading for heading in self._labels if heading not in ballots)
        decided = done(with_labels(document, self.schema, found, events), self, unchecked)
        repairs = dict(sum((Counter(result.repairs) for result in voters.values()), Counter[str]()))
        decided = replace(decided, rejects=rejects, warnings=document.warnings + warnings, repairs=repairs)
        return replace(decided, made_by=list(voters), abstained=abstained)

    def _events(
        self,
        document: Document,
        voters: dict[str, Document],
        ballots: _Ballots,
        rejects: list[Reject],
        abstained: dict[str, str],
    ) -> Iterator[Event]:
        """The members vote on each event by itself. One with no values needs the votes that a value would."""
        given = {
            name: [replace(e, type=kind) for e in result.events if (kind := event_type(e.type, self.schema))]
            for name, result in voters.items()
            if result.events is not None
        }
        undivided = [n for n in given if isinstance(own := self._members[n], Rules) or not has_many_events(own.schema)]
        for versions in match_events(given, undivided):
            kind = agreed_type(versions)
            own_ballots = {
                heading: {name: versions[name].roles.get(label.name, []) if name in versions else [] for name in cast}
                for heading, cast in ballots.items()
                if (label := self._labels[heading]).event == kind
            }
            event = new_event(kind, self.schema, self._vote(document, own_ballots, rejects, abstained))
            if any(event.roles.values()):
                yield event
            elif len(versions) >= self._needed(len(given)) and not versions.keys() <= set(undivided):
                yield replace(event, passages=next(iter(versions.values())).passages)

    def _vote(
        self, document: Document, ballots: _Ballots, rejects: list[Reject], abstained: dict[str, str]
    ) -> dict[str, list[Filler]]:
        found = {}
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
        return found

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
        return len(motion.votes) + (fold(motion.span.text) in seconded) >= self._needed(voters)

    def _needed(self, voters: int) -> float:
        return min(self._votes or voters / 2, voters)


def _unlabelled(document: Document) -> Document:
    """So that all that a member returns is its own work."""
    return replace(document, mentions=None, events=None, annotation=None, rejects=[], warnings=[], unchecked=[])
