"""Which labels name entities, and how their names behave. A schema's `link` overrules the label's own name."""

import re
from enum import Enum
from functools import lru_cache

from verbale.core.schema import Schema
from verbale.core.words import words_of


class Kind(Enum):
    """The value is the type that a mention made for a role gets."""

    PERSON = "PER"
    PLACE = "LOC"
    ORGANISATION = "ORG"
    CODE = "CODE"  # equal, or else different: a phone number, a law
    THING = "THING"  # any other type: a drug, a book
    NONE = "none"


_TYPES = {
    Kind.PERSON: "per pers person persons persona persone people human q5",
    Kind.PLACE: "loc location locations place places luogo luoghi localita gpe city town country citta",
    Kind.ORGANISATION: "org organisation organization organizzazione company azienda societa ente",
    Kind.CODE: "law address phone telephone email iban taxcode vat plate numberplate url indirizzo telefono targa",
    Kind.NONE: "none date time money amount number quantity percent cardinal ordinal duration age data ora importo",
}
_ROLES = {
    Kind.PERSON: "aut vic author autore perpetrator perp perpind suspect sospettato victim victims vittima vittime "
    "shooter attacker witness testimone judge giudice counsel avvocato defendant imputato who chi",
    Kind.PLACE: "where dove comune",
    Kind.ORGANISATION: "par perporg",
}
_KIND_OF_TYPE = {word: kind for kind, words in _TYPES.items() for word in words.split()}
_KIND_OF_ROLE = _KIND_OF_TYPE | {word: kind for kind, words in _ROLES.items() for word in words.split()}
NAMED = Kind.PERSON, Kind.PLACE, Kind.ORGANISATION


@lru_cache(maxsize=4096)
def kind_of(type: str) -> Kind:
    return _KIND_OF_TYPE.get("".join(words_of(type)), Kind.THING)


def linked_type(type: str, schema: Schema | None) -> str | None:
    """The type of the entities that mentions of `type` link to; None if they name no entity."""
    described = schema and schema.entities.get(type)
    linked = (described and described.link) or type
    return None if kind_of(linked) is Kind.NONE else linked


def role_type(event: str, role: str, schema: Schema | None) -> str | None:
    """The type of the entities that fill a role; None if its fillers name none."""
    described = schema.events[event].roles.get(role) if schema and event in schema.events else None
    if described and described.link:
        return linked_type(described.link, None)
    words = words_of(re.sub("(?<=[a-z])(?=[A-Z])", " ", role))
    kind = _KIND_OF_ROLE.get("".join(words)) or (_KIND_OF_ROLE.get(words[-1]) if words else None)
    return kind.value if kind in NAMED else None
