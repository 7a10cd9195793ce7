"""A question's words as a column and conditions. Every word has to be accounted for."""

from typing import NamedTuple

from verbale.asking.tallies.things import Column, Condition, Phrase, Things, Unclear, literal
from verbale.knowledge.questions.lexicon import DETERMINERS, PREPOSITIONS, SHARING
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.operations import Operation
from verbale.knowledge.questions.periods import Period
from verbale.knowledge.questions.wording import Grammar

_NAMES, _LONGEST = 0.7, 8  # how alike a word is to the column that it names, and the words in a phrase
_OR, _AND, _EACH = {"or", "o", "oppure"}, {"and", "e", "ed"}, {"per", "by", "each", "every", "ogni", "ciascun"}
_LOGICAL = {
    *("not", "no", "never", "without", "except", "only", "than", "all", "both", "outside", "near", "t"),
    *("non", "mai", "senza", "tranne", "eccetto", "solo", "fuori", "vicino", "nessun", "nessuno"),
    *_OR,
}


class Reading(NamedTuple):
    """With `rivals`, the question compares the things that meet each of those. A `breakdown` counts by the column."""

    column: Column | None
    conditions: list[Condition]
    rivals: dict[str, Condition]
    breakdown: bool


class Reader:
    def __init__(self, things: Things, operation: Operation, naming: set[int], likeness: Likeness) -> None:
        self._things, self._operation, self._likeness = things, operation, likeness
        self._grammar, self._naming = Grammar(operation.wording), naming
        self._left = [at for at in self._grammar.content if at not in naming]

    def read(self, period: Period | None) -> Reading:
        """Raises Unclear."""
        grammar, columns = self._grammar, self._things.columns()
        if sharing := SHARING.intersection(grammar.wording):
            raise self._unclear(*sharing)
        breakdown = self._breakdown(columns)
        asked = None if breakdown else self._column(columns, self._asking())
        hint = self._column(columns, [at for at in self._left if not self._condition_at(at)])
        if (asked is None and self._operation.measure == "highest") or (hint and hint.form == "number" and not asked):
            asked, hint = hint, None
        conditions, rivals = self._conditions()
        if hint and not any(hint.label in condition.labels for condition in conditions):
            raise self._unclear(hint.name)
        column = breakdown or asked or self._by_question_word()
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

    def _by_question_word(self) -> Column | None:
        """The columns are asked for anew, since who is meant may depend on the conditions."""
        columns, asks = self._things.columns(), self._grammar.asks
        wanted = {"who": "person", "where": "place"}.get(asks)
        if asks == "when":
            return next(column for column in columns if column.name == "day")
        fitting = [column for column in columns if column.form == wanted]
        if asks != "which" and not fitting:
            raise self._unclear(self._grammar.word(self._grammar.asking or 0))
        return max(fitting, key=lambda column: "town" in column.words, default=None)

    def _conditions(self) -> tuple[list[Condition], dict[str, Condition]]:
        word, found = self._grammar.word, list[tuple[int, int, Condition]]()
        while self._left:
            if word(start := self._left[0]) in _OR and found and self._operation.kind == "extreme":
                self._left.pop(0)
                continue
            if not (match := self._condition_at(start, use=True)):
                raise self._unclear(" ".join(map(word, self._left)))
            found.append((start, *match))
        conditions, rivals = [condition for _, _, condition in found], {}
        for (start, end, one), (later, last, other) in zip(found, found[1:], strict=False):
            between = set(self._grammar.wording[end:later])
            if between & _OR:
                names = (
                    min(own.texts, key=len, default=" ".join(self._grammar.wording[a:b]))
                    for own, a, b in ((one, start, end), (other, later, last))
                )
                rivals |= dict(zip(names, (one, other), strict=True))
            elif between & _AND and one.labels and one.labels == other.labels:  # both at once, or either?
                raise self._unclear(*between & _AND)
        if _OR.intersection(self._grammar.wording) and not rivals:
            raise self._unclear(*_OR.intersection(self._grammar.wording))
        return [each for each in conditions if each not in rivals.values()], rivals

    def _condition_at(self, start: int, use: bool = False) -> tuple[int, Condition] | None:
        """The end of the longest phrase from there that anything goes by, and its condition."""
        wording, content = self._grammar.wording, self._grammar.content
        before = [word for word in wording[:start] if word not in DETERMINERS][-1:]
        preposition = before[0] if before and before[0] in PREPOSITIONS else ""
        for end in [at + 1 for at in reversed(self._left) if start <= at < start + _LONGEST]:
            is_free = all(at in self._left for at in content if start <= at < end)
            phrase = Phrase(wording[start:end], preposition)
            if is_free and _LOGICAL.isdisjoint(phrase.words) and (found := self._things.condition(phrase)):
                self._left = [at for at in self._left if not (use and start <= at < end)]
                return end, found
        return None

    def _dated(self, period: Period | None) -> list[Condition]:
        bounds = zip((">=", "<"), period or (), strict=False)
        return [Condition(f"{self._things.date} {sign} {literal(bound)}") for sign, bound in bounds if bound]

    def _unclear(self, *words: str) -> Unclear:
        return Unclear(f"Nothing that is recorded about the {self._things.noun} matches `{' '.join(words)}`.")
