"""Chat messages as things to count."""

from functools import cached_property

from verbale.asking.tallies.things import Column, Condition, Phrase, Run, Things, Unclear, one_of, place_in
from verbale.core.words import words_of
from verbale.knowledge.questions.lexicon import BY, PREPOSITIONS, WITH
from verbale.knowledge.questions.wording import Grammar

_RECEIVING = {"receive", "received", "receives", "ricevuto", "ricevuti", "riceve"}
_MUTUAL = {"exchange", "exchanged", "talk", "talked", "chat", "chatted", "scambiato", "scambiati", "parlato"}
WORDS = {
    *("message", "messages", "write", "writes", "wrote", "written", "send", "sends", "sent", "text", "texted"),
    *("messaggio", "messaggi", "scrive", "scritto", "scritti", "inviato", "inviati", "mandato", "mandati", "manda"),
    *_RECEIVING,
    *_MUTUAL,
}
_TO, _BETWEEN = {"to", "a", "ad"}, {"between", "tra", "fra"}
_SENDER, _RECIPIENT = "e.source", "e.target"


class Messages(Things):
    """A message in a group has a recipient only if it answers one."""

    noun, item, title, date = "messages", "e.collection || '/' || e.document", "e.document", "e.time"
    source, where = "ties AS e", ("e.kind IN ('wrote to', 'wrote in')",)

    def __init__(self, run: Run, grammar: Grammar) -> None:
        self._run, words = run, set(grammar.wording)
        self._actor, self._other = (_RECIPIENT, _SENDER) if words & _RECEIVING else (_SENDER, _RECIPIENT)
        self._is_mutual = bool(words & (_MUTUAL | _BETWEEN | WITH))
        # In `who wrote to Ada` the question word is the verb's subject; in `who did Ada write to` it is not.
        asking = grammar.asking or 0
        is_fronted = grammar.word(asking - 1) in PREPOSITIONS
        self._asks_actor = (
            grammar.asks == "who" and not is_fronted and grammar.word(asking + 1) not in ("did", "does", "do", "has")
        )
        self._asks_actor |= grammar.word(asking + 1) == "has" and grammar.word(asking + 2) in WORDS
        self._named: list[str] = []

    def columns(self) -> list[Column]:
        asked = self._actor if self._asks_actor else self._other
        value = f"{asked}_name" if asked == _SENDER else "CASE WHEN e.kind = 'wrote to' THEN e.target_name END"
        if self._is_mutual and self._named:
            value = f"CASE WHEN e.kind = 'wrote in' THEN NULL WHEN e.source {self._named[0]} THEN e.target_name ELSE e.source_name END"
        return [Column("person", ["contact", "contatto"], value, form="person"), *super().columns()]

    def condition(self, phrase: Phrase) -> Condition | None:
        matching = {id: name for id, name, words in self._people if place_in(words, phrase.words) is not None}
        whole = {id: name for id, name in matching.items() if tuple(words_of(name)) == phrase.words}
        if len(matching := whole or matching) > 1:
            raise Unclear(f"Several people have that name: {', '.join(sorted(matching.values())[:10])}.")
        if not matching:
            return None
        self._named.append(test := one_of(matching))
        if self._is_mutual:
            return Condition(f"({_SENDER} {test} OR {_RECIPIENT} {test})")
        if phrase.preposition in _TO or phrase.preposition == "from" or phrase.preposition in BY - {"by"}:
            return Condition(f"{_RECIPIENT if phrase.preposition in _TO else _SENDER} {test}")
        is_actor = phrase.preposition == "by" or not (self._asks_actor or len(self._named) > 1)
        return Condition(f"{self._actor if is_actor else self._other} {test}")

    @cached_property
    def _people(self) -> list[tuple[str, str, list[str]]]:
        senders = f"SELECT e.source, e.source_name FROM {self.source} WHERE {self.where[0]}"
        rows = self._run(f"{senders} UNION SELECT target, target_name FROM ties WHERE kind = 'wrote to'")
        return [(id, name, words_of(name)) for id, name in rows if name]
