"""Chat messages as things to count."""

from collections.abc import Sequence
from functools import cached_property

from verbale.asking.tallies.things import Column, Condition, Phrase, Run, Things, Unclear, one_of, place_in
from verbale.core.words import words_of
from verbale.knowledge.questions.lexicon import OR, PREPOSITIONS, WITH
from verbale.knowledge.questions.wording import Grammar

_RECEIVING = {"receive", "received", "receives", "ricevuto", "ricevuti", "riceve"}
_MUTUAL = {"exchange", "exchanged", "talk", "talked", "chat", "chatted", "scambiato", "scambiati", "parlato"}
WORDS = {
    *("message", "messages", "write", "writes", "wrote", "written", "send", "sends", "sent", "text", "texted"),
    *("messaggio", "messaggi", "scrive", "scritto", "scritti", "inviato", "inviati", "mandato", "mandati", "manda"),
    *_RECEIVING,
    *_MUTUAL,
}
_TO, _FROM, BETWEEN = {"to", "a", "ad"}, {"from", "da"}, {"between", "tra", "fra"}
_SENDER, _RECIPIENT = "e.source", "e.target"
_RECIPIENT_NAME = "CASE WHEN e.kind = 'wrote to' THEN e.target_name END"


class Messages(Things):
    """A message in a group has a recipient only if it answers one."""

    noun, item, title, date = "messages", "e.collection || '/' || e.document", "e.document", "e.time"
    source, where = "ties AS e", ("e.kind IN ('wrote to', 'wrote in')",)

    def __init__(self, run: Run, grammar: Grammar) -> None:
        self._run, words = run, set(grammar.wording)
        self._actor, self._other = (_RECIPIENT, _SENDER) if words & _RECEIVING else (_SENDER, _RECIPIENT)
        self._is_mutual = bool(words & (_MUTUAL | BETWEEN | WITH))
        self._compares = bool(words & OR)
        # In `who wrote to Ada` the question word is the verb's subject; in `who did Ada write to` it is not.
        asking = grammar.asking or 0
        following, is_fronted = grammar.word(asking + 1), grammar.word(asking - 1) in PREPOSITIONS
        is_inverted = following in ("did", "does", "do", "has") and grammar.word(asking + 2) not in WORDS
        self._asks_actor = grammar.asks == "who" and not is_fronted and not is_inverted

    def columns(self, conditions: Sequence[Condition]) -> list[Column]:
        asked = self._actor if self._asks_actor else self._other
        value = "e.source_name" if asked == _SENDER else _RECIPIENT_NAME
        if self._is_mutual and conditions:
            value = (
                f"CASE WHEN e.source_name {one_of(conditions[0].texts)} THEN {_RECIPIENT_NAME} ELSE e.source_name END"
            )
        return [Column("person", ["contact", "contatto"], value, form="person"), *super().columns(conditions)]

    def condition(self, phrase: Phrase) -> Condition | None:
        matching = {id: name for id, name, words in self._people if place_in(words, phrase.words) is not None}
        whole = {id: name for id, name in matching.items() if tuple(words_of(name)) == phrase.words}
        if len(matching := whole or matching) > 1:
            raise Unclear(f"Several people have that name: {', '.join(sorted(matching.values())[:10])}.")
        if not matching:
            return None
        tests = [f"{side} {one_of(matching)}" for side in self._sides(phrase)]
        return Condition(f"({' OR '.join(tests)})", texts=[*matching.values()])

    def _sides(self, phrase: Phrase) -> list[str]:
        if self._is_mutual:
            return [_SENDER, _RECIPIENT]
        if phrase.preposition in _TO | _FROM:
            return [_RECIPIENT if phrase.preposition in _TO else _SENDER]
        is_actor = phrase.preposition == "by" or self._compares or (phrase.is_first and not self._asks_actor)
        return [self._actor if is_actor else self._other]

    @cached_property
    def _people(self) -> list[tuple[str, str, list[str]]]:
        senders = f"SELECT e.source, e.source_name FROM {self.source} WHERE {self.where[0]}"
        rows = self._run(f"{senders} UNION SELECT target, target_name FROM ties WHERE kind = 'wrote to'")
        return [(id, name, words_of(name)) for id, name in rows if name]
