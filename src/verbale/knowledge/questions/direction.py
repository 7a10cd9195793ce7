"""Which way a relation goes in a question: `who manages Ada` against `who does Ada manage`."""

from verbale.knowledge.questions.lexicon import (
    AUXILIARIES,
    BY,
    DETERMINERS,
    OF,
    PREPOSITIONS,
    label_words,
)
from verbale.knowledge.questions.wording import Grammar


def is_inverse(grammar: Grammar, head: int, relation: str) -> bool:
    """Whether what is known is the fact's object, given the place of the word that names the relation."""
    label, before, after = label_words(relation) or [""], grammar.word(head - 1), grammar.word(head + 1)
    has_preposition = label[-1] in PREPOSITIONS
    is_noun = after in OF or before in DETERMINERS or before in ("s", "whose")
    is_verb = label[0] not in AUXILIARIES and (label[-1].endswith(("ed", "s")) or not is_noun)
    label_is_passive = label[-1] in BY or not (has_preposition or is_verb)  # `A father B` says that B is the father
    is_passive = after in BY or before == "whose" or (is_noun and grammar.word(head - 2) in ("has", "have", "ha"))

    is_first = grammar.name < head and before != "s"
    if not is_first and after not in PREPOSITIONS and not is_noun and grammar.asking is not None:
        # The preposition went to the front, as Italian has it: `per chi lavora Ada`.
        fronted = grammar.word(grammar.asking - 1)
        is_first = fronted in PREPOSITIONS or grammar.asks in ("where", "when")
        is_passive = is_passive or fronted in BY
    return is_first != (is_passive == label_is_passive)
