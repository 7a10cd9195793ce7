"""N-Triples and N-Quads, such as Wikidata's dumps."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing

from verbale.core.errors import InputError
from verbale.readers.triples.files import Triple, TripleFile, tidy
from verbale.readers.triples.graph import Graph

_NODE = r'(<[^<>"\s]*>|_:[^\s<>"]*[^\s<>".])'
_LITERAL = r'"((?:[^"\\]++|\\.)*+)"(?:@([A-Za-z][A-Za-z0-9-]*)|\^\^<([^<>\s]*)>)?'
_STATEMENT = re.compile(rf"\s*{_NODE}\s*(<[^<>\s]*>)\s*(?:{_NODE}|{_LITERAL})\s*(?:{_NODE}\s*)?\.\s*(?:#.*)?\s*")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", '"': '"', "'": "'", "\\": "\\"}
_TURTLE = re.compile(r"(?i)\s*@?(?:prefix\s+\S*:|base)\s*<")
_MIDNIGHT = re.compile(r"T00:00:00Z?$")

_LABELS = re.compile(r"(?:rdf-schema#label|core#prefLabel|schema\.org/name|foaf/0\.1/name)$")
_DESCRIPTIONS = re.compile(r"(?:schema\.org/description|rdf-schema#comment|dc/terms/description)$")
_ITEM, _DIRECT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
_WIKIMEDIA = re.compile(r"https?://(?:[\w-]+\.)*wik(?:i[a-z]*|tionary)\.org/")
_SITE_LINKS = re.compile(r"schema\.org/(?:about|inLanguage|isPartOf|name|Article)$|wikiba\.se/")


def fits(file: TripleFile) -> bool:
    lines = [line for _, line in file.top if not line.lstrip().startswith("#")]
    if lines and _TURTLE.match(lines[0]):
        raise InputError(f"{file.name} is in Turtle. Convert it to N-Triples, as with `rdfpipe -o nt` or `riot`.")
    return sum(bool(_STATEMENT.fullmatch(line)) for line in lines) * 3 >= max(len(lines), 1)


def read(files: Sequence[TripleFile], languages: Sequence[str]) -> Iterator[Triple]:
    """A label may come after its use, or in another file, so nothing is given until all are read."""
    try:
        yield from _read(files, languages)
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot sort out the labels: {error}. Set TMPDIR to a folder with more room.") from error


def _read(files: Sequence[TripleFile], languages: Sequence[str]) -> Iterator[Triple]:
    with closing(Graph(languages)) as graph:
        for place, file in enumerate(files):
            for number, line in file.lines():
                try:
                    _add(graph, line, place, number)
                except ValueError as error:
                    file.reject(number, str(error))
        for fact, place, number in graph.facts():
            yield Triple(fact, files[place].name, number)


def _add(graph: Graph, line: str, place: int, number: int) -> None:
    if not (found := _STATEMENT.fullmatch(line)):
        if line.strip() and not line.lstrip().startswith("#"):
            raise ValueError(_fault(line))
        return
    subject, relation, object = (_node(term, place) for term in found.group(1, 2, 3))
    if _is_bookkeeping(subject, relation, object):
        return
    relation = relation.replace(_DIRECT, _ITEM)  # where a property has its label
    if object:
        graph.link(subject, relation, object, place, number)
    elif not (text := _literal(found[4], found[6])):
        raise ValueError("its object is empty.")
    elif _LABELS.search(relation):
        graph.name(subject, "label", text, found[5], place, number)
    elif _DESCRIPTIONS.search(relation):
        graph.name(subject, "description", text, found[5], place, number)
    else:
        graph.value(subject, relation, text, place, number)


def _is_bookkeeping(subject: str, relation: str, object: str) -> bool:
    """Whether a line of Wikidata's says nothing of an item: revisions, links to articles, statements about claims."""
    if not _WIKIMEDIA.match(subject):
        return False
    if subject.startswith(_ITEM):
        return not (relation.startswith(_DIRECT) or _LABELS.search(relation) or _DESCRIPTIONS.search(relation))
    return "wikidata.org/" in subject or bool(_SITE_LINKS.search(relation) or _SITE_LINKS.search(object))


def _node(term: str | None, place: int) -> str:
    """An IRI; or a blank node's name, which means something in its own file only."""
    if not term:
        return ""
    if term == "<>":
        raise ValueError("it has an empty IRI.")
    return _unescaped(term[1:-1]) if term.startswith("<") else f"_:{place}/{term[2:]}"


def _literal(text: str, datatype: str | None) -> str:
    text = tidy(_unescaped(text))
    if datatype and datatype.endswith("#dateTime"):
        return _MIDNIGHT.sub("", text)
    return text.removeprefix("+") if datatype and datatype.endswith(("#decimal", "#integer", "#double")) else text


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    try:  # through UTF-16, because some writers escape an emoji as two halves
        return _ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise ValueError("it escapes half of a character.") from None


def _character(escape: re.Match[str]) -> str:
    if escape[1] in _ESCAPED:
        return _ESCAPED[escape[1]]
    if len(escape[1]) == 1 or (code := int(escape[1][1:], 16)) > 0x10FFFF:
        raise ValueError(f"{escape[0]} is not an escape that N-Triples has.")
    return chr(code)


def _fault(line: str) -> str:
    if re.sub(r"\\.", "", line).count('"') % 2:
        return "a quoted value is not closed."
    if not line.rstrip().endswith("."):
        return "it does not end with a full stop."
    return 'it is not `<subject> <predicate> <object> .`, with no spaces inside brackets, or with a "value" as object.'
