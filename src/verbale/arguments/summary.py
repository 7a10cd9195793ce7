"""An event in a line."""

from collections.abc import Mapping, Sequence

from verbale.arguments.questions import Question
from verbale.arguments.topic import terms
from verbale.core.language import detect_language
from verbale.core.records import Span
from verbale.grounding.words import words_of


def summary_of(question: Question, roles: Mapping[str, Sequence[Span]], offered: str, text: str) -> str | None:
    """An LLM's summary if it can stand, and otherwise the fillers by role. An event with no filler has none."""
    if not (filled := {role: [span.text for span in spans] for role, spans in roles.items() if spans}):
        return None
    strings = [string for own in filled.values() for string in own]
    if _uses_most(offered, strings) and _invents_nothing(offered, f"{text} {question.report.text}"):
        return offered
    parts = (f"{role.replace('_', ' ')}: {', '.join(own)}" for role, own in filled.items())
    title = question.event.type.replace("_", " ") + (f" ({question.trigger.text})" if question.trigger else "")
    return " ".join(f"{title}. {'; '.join(parts)}".removeprefix(". ").rstrip(".").split()) + "."


def _uses_most(summary: str, fillers: Sequence[str]) -> bool:
    said = set(terms(summary))
    return 2 * sum(not said.isdisjoint(terms(filler)) for filler in fillers) >= len(fillers)


def _invents_nothing(summary: str, text: str) -> bool:
    """Whether its numbers and names are in the text. Any word may be capitalised where a sentence opens."""
    language = detect_language(text)
    known = {word.number or word.key for word in words_of(text, language)}
    return all(
        (word.number or word.key) in known
        for word in words_of(summary, language)
        if word.number or (word.capital and not word.stop and summary[: word.start].rstrip()[-1:] not in ".!?")
    )
