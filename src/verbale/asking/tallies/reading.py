"""A question's words as a column and conditions. Every word has to be accounted for."""

from itertools import pairwise
from typing import NamedTuple

from verbale.asking.tallies.things import Column, Condition, Phrase, Things, Unclear, literal
from verbale.knowledge.questions.lexicon import AND, DETERMINERS, OR, PREPOSITIONS, SHARING
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.operations import Operation
from verbale.knowledge.questions.periods import Period
from verbale.knowledge.questions.wording import Grammar

_NAMES, _LONGEST = 0.7, 8  # how alike a word is to the column that it names, and the words in a phrase
_EACH = {"per", "by", "each", "every", "ogni", "ciascun"}
_LOGICAL = {
    *("not", "no", "never", "without", "except", "only", "than", "all", "both", "outside", "near", "t"),
    *("non", "mai", "senza", "tranne", "eccetto", "solo", "fuori", "vicino", "nessun", "nessuno"),
    *OR,
}


class Reading(NamedTuple):
    """With `rivals`, the question compares the things that meet each of those. A `breakdown` counts by the column."""

    column: Column | None
    conditions: list[Condition]
    rivals: dict[str, Condition]
    breakdown: bool


class _Match(NamedTuple):
    start: int
    end: int
    condition: Condition


class Reader:
    def __init__(self, things: Things, operation: Operation, naming: set[int], likeness: Likeness) -> None:
        self._things, self._operation, self._likeness = things, operation, likeness
        self._grammar, self._naming = Grammar(operation.wording), naming
        self._left = [at for at in self._grammar.content if at not in naming]

    def read(self, period: Period | None) -> Reading:
        """Raises Unclear."""
        columns = self._things.columns(())
        if sharing := SHARING.intersection(self._grammar.wording):
            raise self._unclear(*sharing)
        breakdown = self._breakdown(columns)
        asked = None if breakdown else self._column(columns, self._asking())
        hint = self._column(columns, [at for at in self._left if not self._match(at, True)])
        if not asked and hint and hint.form == "number":
            asked, hint = hint, None
        conditions, rivals = self._conditions()
        labels = {label for condition in (*conditions, *rivals.values()) for label in condition.labels}
        if hint and hint.label not in labels:
            raise self._unclear(hint.name)
        column = breakdown or asked or self._by_question_word(conditions)
        if rivals and column and (column.form == "person" or column.label in labels):
            column = None  # it only says what the rivals are
        return Reading(column, conditions + self._dated(period), rivals, bool(breakdown))

    def _asking(self) -> list[int]:
        """The places of the words that may say what is asked for: those of the focus, unless the things are."""
        focus = self._grammar.focus
        if self._operation.kind == "whether" and len(self._naming) and self._grammar.content[0] in self._naming:
            return []
        return [] if focus and focus[0] in self._naming else [at for at in focus if at in self._left]

    def _breakdown(self, columns: list[Column]) -> Column | None:
        word = self._grammar.word
        places = [at for at in self._left if word(at - 1) in _EACH and word(at) not in _EACH]
        if self._operation.kind != "count" or not (column := self._column(columns, places)):
            return None
        self._left = [at for at in self._left if word(at) not in _EACH]
        return column

    def _column(self, columns: list[Column], places: list[int]) -> Column | None:
        """The one that some of these words name best. They are used up."""
        best, best_merit, used = None, (0.0, 0.0), set[int]()
        for column in columns:
            alike = {
                at: max([0.0, *(self._likeness(self._grammar.word(at), own) for own in column.words)]) for at in places
            }
            naming = {at for at in places if alike[at] >= _NAMES}
            is_own = any(self._grammar.word(at) == column.name for at in naming)
            if naming and (merit := (sum(alike[at] for at in naming), float(is_own))) > best_merit:
                best, best_merit, used = column, merit, naming
        self._left = [at for at in self._left if at not in used]
        return best

    def _by_question_word(self, conditions: list[Condition]) -> Column | None:
        columns, asks = self._things.columns(conditions), self._grammar.asks
        wanted = {"who": "person", "where": "place"}.get(asks)
        if asks == "when" and self._things.has_own_dates:
            return next(column for column in columns if column.name == "day")
        fitting = [column for column in columns if column.form == wanted]
        if asks != "which" and not fitting:
            raise self._unclear(self._grammar.word(self._grammar.asking or 0))
        return max(fitting, key=lambda column: "town" in column.words, default=None)

    def _conditions(self) -> tuple[list[Condition], dict[str, Condition]]:
        wording, found = self._grammar.wording, list[_Match]()
        self._left = [at for at in self._left if wording[at] not in OR]
        while self._left:
            if not (match := self._match(self._left[0], not found)):
                raise self._unclear(*(wording[at] for at in self._left))
            found.append(match)
            self._left = [at for at in self._left if at >= match.end]
        rivals: dict[str, Condition] = {}
        for one, other in pairwise(found):
            between = set(wording[one.end : other.start])
            if between & OR and self._operation.kind == "extreme":
                rivals |= {min(each.condition.texts, key=len): each.condition for each in (one, other)}
            elif between & AND and one.condition.labels and one.condition.labels == other.condition.labels:
                raise self._unclear(*between & AND)  # both at once, or either?
        if not rivals and (alternatives := OR.intersection(wording)):
            raise self._unclear(*alternatives)
        return [each.condition for each in found if each.condition not in rivals.values()], rivals

    def _match(self, start: int, is_first: bool) -> _Match | None:
        """The longest phrase from there that anything goes by."""
        wording, content = self._grammar.wording, self._grammar.content
        before = [word for word in wording[:start] if word not in DETERMINERS][-1:]
        preposition = before[0] if before and before[0] in PREPOSITIONS else ""
        is_ambiguous = not preposition and self._grammar.word(start - 1) == "a"  # `a Carpi`, or `a bike`
        readings = ["a", ""] if is_ambiguous else [preposition]
        for end in [at + 1 for at in reversed(self._left) if start <= at < start + _LONGEST]:
            is_free = all(at in self._left for at in content if start <= at < end)
            for reading in readings if is_free and _LOGICAL.isdisjoint(wording[start:end]) else ():
                if found := self._things.condition(Phrase(wording[start:end], reading, is_first)):
                    return _Match(start, end, found)
        return None

    def _dated(self, period: Period | None) -> list[Condition]:
        bounds = zip((">=", "<"), period or (), strict=False)
        return [Condition(f"{self._things.date} {sign} {literal(bound)}") for sign, bound in bounds if bound]

    def _unclear(self, *words: str) -> Unclear:
        return Unclear(f"Nothing that is recorded about the {self._things.noun} matches `{' '.join(words)}`.")
