"""The small words of English and Italian questions, as `core.words.plain` gives them. Any other word has to be
accounted for, so negations and quantifiers are on no list."""

import re
from functools import cache

from verbale.core.words import words_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _labelled(**groups: str) -> dict[str, str]:
    return {word: label for label, words in groups.items() for word in words.split()}


NAME = "_"  # stands for a name in a question's wording; it is never a word

ASKING = _labelled(
    who="who whom chi",
    when="when quando",
    where="where dove dov",
    which="which what che cosa cos quale quali qual",
    how="how come quanto quanta",
)
OF = _set("of di del dello della dell dei degli delle d")
BY = _set("by da dal dallo dalla dall dai dagli dalle")
WITH = _set("with con col coi")
AND, OR = _set("and e ed"), _set("or o oppure")
PREPOSITIONS = (
    OF
    | BY
    | WITH
    | _set("""in at on to for from as into under during a ad al allo alla all ai agli alle nel nello nella nell nei
        negli nelle su sul sullo sulla sull sui sugli sulle per presso tra fra durante""")
)
DETERMINERS = _set("the a an its their his her il lo la l i gli le un uno una suo sua suoi sue loro")
AUXILIARIES = _set("""is are was were do does did has have had e sono era erano fu furono ha hanno aveva avevano""")
PEOPLE = _set("person persons people someone persona persone qualcuno")
LIGHT = _set("""
    be been being s this some that there it they and also can could would will get got whose here so far overall
    you me us we please tell give show list listed name names named known know find ever different distinct total few
    main primary thing things one ones fall belong belongs happen happened occur occurred take took
    stato stata stati state viene vengono venne ci c si ne vi ed anche cui mi puoi dimmi dammi elenca mostra trova
    nome nomi chiama chiamano favore diversi diverse totale tutto tutti tutte principale principali cose
    avvenuto avvenuta avvenuti avvenute successo successi accaduto accaduti verificato verificati avuto
""")
SHARING = _set("""same share shares shared sharing together co common other else
    stesso stessa stessi stesse insieme condivide condividono altri altre altro altra""")
SMALL = frozenset(ASKING) | PREPOSITIONS | DETERMINERS | AUXILIARIES | PEOPLE | LIGHT | SHARING

# What a sentence encoder does not know of single words. Those of a group mean alike; those of two groups never do.
GROUPS = _labelled(
    topic="about topic topics subject theme tag tags keyword keywords word words describe describes described "
    "describing argomento argomenti tema temi parla parlano tratta trattano riguarda riguardano",
    kind="type types kind kinds sort category categories class genre genres tipo tipi genere generi categoria",
    time="date dates year years data anno anni",
    town="town towns city cities village municipality comune comuni citta localita",
    place="place places location locations loc luogo luoghi posto",
    birth="birth born birthplace nascita nato nata nati nate",
    death="death died die dies morte morto morta morti",
    father="father padre",
    mother="mother madre",
    sibling="sibling siblings brother brothers sister sisters fratello fratelli sorella sorelle",
    child="child children son sons daughter daughters figlio figli figlia figlie",
    spouse="spouse married marry wife husband coniuge sposato sposata moglie marito",
    buy="buy buys bought buyer compra comprato acquistato acquirente",
    sell="sell sells sold seller vende venduto venditore",
    start="start started began begin inizio iniziato",
    end="end ended fine finito",
)
_MUTUAL = _set("""spouse married sibling friend colleague borders neighbour neighbor
    coniuge sposato sposata amico amica collega confina""")
_SINGLE, _GLOSS = _set("single singolo singola many or o"), 3


def label_words(label: str) -> list[str]:
    """The words of a relation's name, be it `date of birth`, `date_of_birth` or `dateOfBirth`."""
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))


@cache
def is_mutual(relation: str) -> bool:
    return not _MUTUAL.isdisjoint(label_words(relation))


def gloss_of(definition: str, context: str = "") -> list[str]:
    """The words of a definition's first clause, less those that its `context` has too."""
    clause, common = re.split(r"[,:;.(]", definition)[0], SMALL | _SINGLE | set(words_of(context))
    return [word for word in words_of(clause) if word not in common][:_GLOSS]
