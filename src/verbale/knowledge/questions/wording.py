"""A question's words, with its name taken out, and what their order says."""

from functools import cached_property

from verbale.knowledge.questions.lexicon import ASKING, BY, NAME, OF, PEOPLE, SHARING, SMALL, WITH
from verbale.knowledge.questions.likeness import stems

Wording = tuple[str, ...]
"""Plain words, among which `NAME` stands for a name."""

_RELATIVE = ("that", "which", "who", "where", "che", "cui")


class Grammar:
    """`meaningful` small words count as `content`."""

    def __init__(self, wording: Wording, meaningful: frozenset[str] = frozenset()) -> None:
        self.wording = wording
        self.name = wording.index(NAME) if NAME in wording else len(wording)
        self.content = [
            at for at, word in enumerate(wording) if word in meaningful or not (word in SMALL or word == NAME)
        ]
        self.shares = not SHARING.isdisjoint(wording)

    def word(self, at: int) -> str:
        return self.wording[at] if 0 <= at < len(self.wording) else ""

    def is_plain_noun(self, at: int) -> bool:
        """Whether a word may just say what things are: `which books`, `the book Dune`, `the book that...`. Before `of`
        or after `'s` it more likely names a relation."""
        before, after = self.word(at - 1), self.word(at + 1)
        opens_clause = at + 1 in self.content or after in _RELATIVE or self.word(at + 2) in _RELATIVE
        is_placed = at in self.focus or abs(at - self.name) == 1 or before in SHARING or opens_clause
        return is_placed and after not in OF and before != "s"

    @cached_property
    def asking(self) -> int | None:
        """The place of the question word: the first if it opens the question, since later ones open clauses."""
        places = [at for at, word in enumerate(self.wording) if word in ASKING]
        if not places:
            return None
        return places[0] if places[0] < min([*self.content, self.name]) else places[-1]

    @cached_property
    def asks(self) -> str:
        """`who`, `when`, `where`, `how` or `which`."""
        if self.asking is None:
            return "which"
        return "who" if self.word(self.asking + 1) in PEOPLE else ASKING[self.wording[self.asking]]

    @cached_property
    def focus(self) -> list[int]:
        """The words next to the question word, one of which says what the answer is."""
        if self.asks in ("when", "where"):
            return []
        asking = -1 if self.asking is None else self.asking
        after = [at for at in self.content if at > asking]
        if after and not asking < self.name < after[0]:
            return [at for at in after[:2] if at <= after[0] + 1]
        return [] if asking < self.name else [at for at in self.content if self.name < at < asking][-1:]

    @cached_property
    def pattern(self) -> str:
        """What questions that differ only in their small words have in common."""
        kept = [
            "by" if word in BY else "with" if word in WITH else stems(word)[-1]
            for at, word in enumerate(self.wording)
            if at in self.content or word == NAME or word in BY or word in WITH
        ]
        return " ".join([self.asks, *kept, *["same"] * self.shares])
