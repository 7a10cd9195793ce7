"""Whether a source tells of a report's event, by how much of what stands near the trigger it repeats."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from msgspec.structs import replace

from verbale.arguments.filling import NO_SOURCE, failure
from verbale.arguments.questions import Question, questions_of
from verbale.arguments.topic import Topic, sentences, terms
from verbale.arguments.weights import Features, probability
from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.schema import EventType, Schema
from verbale.models.llm import NoAnswer

Judge = Callable[[Question, Document], float]
"""How likely a source is to tell of the event, from 0 to 1."""

PRIOR = {"bias": -4.0, "anywhere": 2.0, "sentence": 1.0, "passage": 3.0, "names": 2.0, "trigger": 0.5, "phrases": 1.0}
"""The weights before any example is seen."""

_PASSAGE = 3  # sentences


def pair_features(question: Question, source: str) -> Features:
    """Each is a share of the report's terms, weighted by their nearness to the trigger, that the source has."""
    topic = Topic(question)
    sequences = [terms(source[start:end]) for start, end in sentences(source)] or [[]]
    shared = [topic.weights.keys() & sequence for sequence in sequences]
    found, total = set[str]().union(*shared), topic.weight(topic.weights.keys()) or 1.0
    passages = (set[str]().union(*shared[at : at + _PASSAGE]) for at in range(len(shared)))
    phrases = {pair: topic.weights[pair[0]] for pair in pairwise(terms(question.report.text))}
    repeated = phrases.keys() & (pair for sequence in sequences for pair in pairwise(sequence))
    return {
        "bias": 1.0,
        "anywhere": topic.weight(found) / total,
        "sentence": max(map(topic.weight, shared)) / total,
        "passage": max(map(topic.weight, passages)) / total,
        "names": (topic.weight(topic.names & found) + 0.05) / (topic.weight(topic.names) + 0.1),
        "trigger": len(topic.trigger & found) / max(len(topic.trigger), 1),
        "phrases": (sum(sorted(map(phrases.__getitem__, repeated))) / (sum(phrases.values()) or 1.0)) ** 0.5,
    }


def judged(report: Document, judge: Judge, schema: Schema | None, known: Mapping[str, EventType]) -> Document:
    """A source tells of a report's event if it tells of any of them."""
    blank = replace(report, same_event=None, same_event_score=None)
    if report.failed:
        return report
    try:
        if not report.source:
            raise InputError(NO_SOURCE)
        score = max(judge(question, report.source) for question in questions_of(report, schema, known))
    except (InputError, NoAnswer) as error:
        return failure(blank, error)
    return replace(blank, status="done", same_event=score > 0.5, same_event_score=round(score, 3))


def by_weights(weights: Mapping[str, float]) -> Judge:
    return lambda question, source: probability(pair_features(question, source.text), weights)
