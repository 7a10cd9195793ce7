"""The path of relations that a question's words mean.

Each step needs a word of its own, its head. Every other word has to add to a step or describe a thing on the way; if
one does not, the question asks for something that the graph lacks.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from verbale.knowledge.graph import Step
from verbale.knowledge.questions.direction import is_inverse
from verbale.knowledge.questions.lessons import Lessons
from verbale.knowledge.questions.lexicon import BY, DETERMINERS, OF, is_mutual, label_words
from verbale.knowledge.questions.likeness import SAME, is_same
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.questions.wording import Grammar
from verbale.knowledge.walks import MAX_HOPS

_HEAD, _SURE, _LEAD = 0.5, 0.7, 0.1  # a head is that alike to its relation; unless it is sure, by a lead over others
_NEARBY, _DESCRIBES, _DESCRIBES_WELL, _ADDING = 0.3, 0.25, 0.45, 0.7
_HOP, _DISORDER, _WRONG_WAY, _RARE, _FITS = 0.3, 0.3, 0.1, 0.1, 0.1  # costs and gains, beside likenesses
_MAX_WORDS, _MAX_PATHS = 12, 5_000
_LOCATIVE, _ALSO, _WHO = {"in", "at", "a", "presso"}, {"also", "anche"}, {"who", "chi"}
_PLACES = ("place", "town", "country", "address")


class _Hop(NamedTuple):
    """With no `head`, it undoes the hop before, as a word such as `same` asks."""

    step: Step
    head: int | None


_Path = tuple[_Hop, ...]
_Heads = dict[int, dict[str, float]]  # for the place of each word, the relations that it can name


class Ranker:
    def __init__(self, relations: Relations, lessons: Lessons) -> None:
        self.relations, self._lessons = relations, lessons

    def best(self, grammar: Grammar, first: Iterable[Step], hops: int = MAX_HOPS) -> tuple[Step, ...] | None:
        """The best path that begins with one of the `first` steps and accounts for every word."""
        if len(grammar.content) > _MAX_WORDS:
            return None
        heads = {at: self.heads(grammar.wording[at]) for at in grammar.content}
        paths = islice(self._paths(grammar, heads, (), sorted(first), hops), _MAX_PATHS)
        scored = [(score, path) for path in paths if (score := self._score(grammar, heads, path)) is not None]
        return tuple(hop.step for hop in max(scored, key=lambda each: each[0])[1]) if scored else None

    def heads(self, word: str) -> dict[str, float]:
        """The relations that a word can name. One that is about as near to several names none of them."""
        alike = self._alike(word)
        best, second = [*sorted(alike.values(), reverse=True), 0.0, 0.0][:2]
        if best < _HEAD or (best < _SURE and best - second < _LEAD):
            return {}
        if best < _SURE and self.relations.is_value(word, best):
            return {}
        return {relation: score for relation, score in alike.items() if score > min(best - _LEAD, _SURE)}

    def _alike(self, word: str) -> dict[str, float]:
        alike = self.relations.meant_by(word)
        return alike | {relation: max(alike[relation], _SURE) for relation in self._lessons.meant_by(word)}

    def _paths(self, grammar: Grammar, heads: _Heads, path: _Path, steps: list[Step], hops: int) -> Iterator[_Path]:
        free = [at for at in heads if all(hop.head != at for hop in path)]
        options = [_Hop(step, at) for step in steps for at in free if step.relation in heads[at]]
        may_return = grammar.shares or not _ALSO.isdisjoint(grammar.wording)
        if path and may_return and all(hop.head is not None for hop in path):
            options.append(_Hop(path[-1].step.back, None))
        for hop in options:
            yield (longer := (*path, hop))
            if len(longer) < hops:
                yield from self._paths(grammar, heads, longer, list(self.relations.after(hop.step)), hops)

    def _score(self, grammar: Grammar, heads: _Heads, path: _Path) -> float | None:
        """None for a path that the question cannot mean."""
        mirrored = {at for at, (one, other) in enumerate(pairwise(path)) if one.step == other.step.back}
        if (grammar.shares and not mirrored) or (score := self._fit(grammar, heads, path[-1])) is None:
            return None
        for at, (step, head) in enumerate(path):
            score -= _HOP + _FITS * (1 - self._covered(grammar, step.relation))
            if head is None:
                continue
            strength = heads[head][step.relation]
            is_title = head + 1 == grammar.name and not step.inverse
            if strength < _SURE and is_title and self._describing(grammar, head, step.back):
                return None  # it only says what the name is: `the novel Dune`
            score += strength
            is_free = is_mutual(step.relation) or (grammar.shares and bool({at, at - 1} & mirrored))
            if not is_free and is_inverse(grammar, head, step.relation) != step.inverse:
                is_between_people = self.relations.is_people(step) and self.relations.is_people(step.back)
                if self.relations.is_reversible(step) or (is_between_people and strength == SAME):
                    return None
                score -= _WRONG_WAY
        distances = [hop.head - grammar.name for hop in path if hop.head is not None]
        score -= _DISORDER * sum(0 < far / near < 1 for near, far in pairwise(distances))
        score -= _RARE * sum(1 - self.relations.after(one.step)[other.step] for one, other in pairwise(path))
        others = self._others(grammar, heads, path)
        return None if others is None else score + others

    def _others(self, grammar: Grammar, heads: _Heads, path: _Path) -> float | None:
        """What the words that are no heads add. Each thing on the way takes one noun, and the end has the focus."""
        is_plain = not grammar.focus or max(heads[grammar.focus[0]].values(), default=0) < _SURE
        focus = grammar.focus if is_plain else grammar.focus[:1]
        is_focused, total, nouns = not focus or self._names_end(grammar, heads, path, focus), 0.0, dict[int, str]()
        for at in sorted(heads.keys() - {hop.head for hop in path}, key=lambda at: (at not in grammar.focus, at)):
            word, is_idle = grammar.wording[at], self._lessons.is_idle(grammar.wording[at])
            is_head = max(heads[at].values(), default=0) >= (_HEAD if grammar.word(at + 1) in OF else _SURE)
            alike = heads[at] if is_head else self._alike(word)
            adding = max(alike.get(hop.step.relation, 0.0) for hop in path)
            fits = {} if is_head else self._described(grammar, heads, path, at)
            fits = {place: fit for place, fit in fits.items() if is_same(nouns.get(place, word), word)}
            place = max(fits, key=fits.__getitem__, default=0)
            if not is_focused and at in focus and (fits.get(len(path)) or is_idle):
                place, is_focused = len(path), True
            if describing := fits.get(place, 0.0):
                nouns[place] = word
            elif not (is_idle or (adding >= _NEARBY and adding > max(alike.values()) - _LEAD)):
                return None
            total += describing or adding * _ADDING
        return total if is_focused else None

    def _names_end(self, grammar: Grammar, heads: _Heads, path: _Path, focus: list[int]) -> bool:
        """Whether a word of the focus names the last relation."""
        last = path[-1]
        own = path[-2].head if last.head is None else last.head
        taken = {hop.head for hop in path if hop.step.relation != last.step.relation}
        naming = [at for at in focus if at == own or heads[at].get(last.step.relation, 0) >= _SURE]
        return any(at not in taken and self._ends_in(grammar, at, last) for at in naming)

    def _described(self, grammar: Grammar, heads: _Heads, path: _Path, at: int) -> dict[int, float]:
        """How well a word describes the things that are reached after each number of steps."""
        ends = [path[0].step.back, *(hop.step for hop in path)]
        if abs(at - grammar.name) == 1 and not heads[at]:  # unless it is a title, it is the rest of an unknown name
            is_kind = self.relations.describes(grammar.wording[at], ends[0]) >= _HEAD
            ends = ends[:1] if at < grammar.name and (is_kind or grammar.word(at - 1) in DETERMINERS) else []
        return {place: self._describing(grammar, at, step) for place, step in enumerate(ends)}

    def _ends_in(self, grammar: Grammar, at: int, last: _Hop) -> bool:
        """`which author` asks for the object of `author` or `written by`, never for its subject."""
        label, word = label_words(last.step.relation), grammar.wording[at]
        is_noun = grammar.asks == "which" and at == grammar.focus[0] and grammar.word(at + 1) not in BY
        is_object = not BY.isdisjoint(label[-1:]) or any(is_same(word, own) for own in label[-1:])
        return not (is_noun and last.step.inverse and is_object)

    def _describing(self, grammar: Grammar, at: int, step: Step) -> float:
        """A word has to fit well, unless it stands where a plain noun would."""
        score = 0.0 if grammar.word(at - 1) in _WHO else self.relations.describes(grammar.wording[at], step)
        return score if score >= (_DESCRIBES if grammar.is_plain_noun(at) else _DESCRIBES_WELL) else 0.0

    def _covered(self, grammar: Grammar, relation: str) -> float:
        """The share of a relation's name that the question has, which tells `birth date` from `birth place`."""
        words, likeness = self.relations.words(relation), self.relations.likeness
        asked = [grammar.wording[at] for at in grammar.content]
        return sum(any(likeness(word, own) >= _SURE for word in asked) for own in words) / max(len(words), 1)

    def _fit(self, grammar: Grammar, heads: _Heads, last: _Hop) -> float | None:
        """How well a path's ends suit the question word. None if they cannot be its answer."""
        relations, (step, head) = self.relations, last
        if grammar.asks == "when":
            return 0.0 if relations.form(step) == "date" else None
        if grammar.asks in ("who", "where") and relations.form(step) != "name":
            return None
        if grammar.asks == "where" and head is not None:
            ending = label_words(step.relation)[-1:]
            is_place = any(relations.meant_by(word)[step.relation] >= _SURE for word in _PLACES)
            if not step.inverse and (is_place or not _LOCATIVE.isdisjoint(ending)):
                return _HOP
            return 0.0 if heads[head][step.relation] >= _SURE and BY.isdisjoint(ending) else None
        return _HOP * (grammar.asks == "who" and relations.is_people(step))
