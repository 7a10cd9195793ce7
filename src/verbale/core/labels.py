"""One view of a document's labels, whether they came as offsets or as strings; and the schema that they imply."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict, replace

from verbale.core.errors import InputError
from verbale.core.language import main_language
from verbale.core.records import Annotation, Document, Event, Filler, Mention, Reject, Span
from verbale.core.schema import EntityType, EventType, Role, Schema
from verbale.core.text import Finder

Value = Span | str
"""A span, or a string whose place in the text was not given."""

INFERRED_EVENT = "event"


def labels_of(document: Document, schema: Schema) -> dict[str, list[list[Value]]]:
    """The fillers under each of the schema's headings. A mention is a filler of one span.

    Raises InputError for a role or type that the schema lacks.
    """
    labels = schema.labels()
    found: dict[str, list[list[Value]]] = {heading: [] for heading in labels}

    def heading(*spellings: str) -> str:
        if known := next(filter(None, (s if s in labels else schema.heading(s) for s in spellings)), None):
            return known
        raise InputError(
            f"Document {document.id} uses the label `{spellings[-1]}`, which the schema {schema.name} lacks. "
            f"It has: {', '.join(labels)}."
        )

    for mention in document.own_mentions:
        if mention.text:
            found[heading(mention.type)].append([mention])
    for event in document.events or []:
        for role, fillers in event.roles.items():
            if fillers:
                found[heading(f"{event.type}.{role}", role)] += [list(filler) for filler in fillers if filler]
    for name, items in _strings(document).items():
        typed: list[list[Value]] = [[item] if isinstance(item, str) else list(item) for item in items if item]
        if typed and labels[heading(name)].fillers == "one":
            typed = [[string for filler in typed for string in filler]]
        if typed:
            found[heading(name)] += typed
    return found


def with_labels(document: Document, schema: Schema, found: Mapping[str, Sequence[Filler]]) -> Document:
    """The inverse of `labels_of`: the document with these fillers in place of its labels of the schema's kinds."""
    mentions: list[Mention] = []
    roles: dict[str, dict[str, list[Filler]]] = defaultdict(dict)
    for heading, label in schema.labels().items():
        fillers = list(found.get(heading, ()))
        if label.event:
            roles[label.event][label.name] = fillers
        else:
            mentions += [
                replace(Mention("", 0, 0, type=label.name), **asdict(span)) for filler in fillers for span in filler
            ]
    filled = [(name, event) for name, event in roles.items() if any(event.values())]
    events = [Event(name, f"{document.id}/{index}", event) for index, (name, event) in enumerate(filled)]
    return replace(
        document,
        annotation=None,
        mentions=sorted(mentions, key=lambda mention: mention.start) if schema.entities else document.mentions,
        events=events if schema.events else document.events,
    )


def value_text(value: Value) -> str:
    return value if isinstance(value, str) else value.text


def missing_strings(document: Document) -> list[Reject]:
    """The strings of `annotation` that are not in the text."""
    if not document.annotation:
        return []
    finder = Finder(document.text)
    return [
        Reject(name, string, "not in the text")
        for name, items in document.annotation.items()
        for item in items
        for string in ([item] if isinstance(item, str) else item)
        if not finder.find(string)
    ]


def infer_schema(documents: Sequence[Document]) -> Schema:
    """The schema that labelled documents imply. Typed strings become the roles of one event type, `event`."""
    spelling: dict[str, str] = {}  # labels that differ only in letter case are one label

    def spelt(name: str) -> str:
        return spelling.setdefault(name.strip().casefold(), name.strip())

    mentions = (mention for document in documents for mention in document.own_mentions if mention.text)
    entities = {spelt(mention.type): EntityType() for mention in mentions}
    shapes: dict[str, dict[str, list[list[int]]]] = defaultdict(lambda: defaultdict(list))
    for event in (event for document in documents for event in document.events or []):
        for role, fillers in event.roles.items():
            shapes[event.type][spelt(role)].append([len(filler) for filler in fillers])
    for name, shape in _string_shapes(documents):
        if (role := spelt(name)) not in entities:
            owner = next((event for event, roles in shapes.items() if role in roles), INFERRED_EVENT)
            shapes[owner][role].append(shape)
    events = {event: EventType({role: _role(seen) for role, seen in roles.items()}) for event, roles in shapes.items()}
    if not entities and not events:
        raise InputError("No document has a label. Examples need `annotation`, `events` or `mentions`.")
    return Schema("inferred", main_language(document.text for document in documents), entities, events)


def _strings(document: Document) -> Annotation:
    """Typed strings count only where offsets do not already say the same."""
    return {} if document.events or document.mentions else document.annotation or {}


def _string_shapes(documents: Sequence[Document]) -> Iterator[tuple[str, list[int]]]:
    """Spans per filler. Where other roles nest their lists, a role that never does is read as one filler."""
    typed = [entry for document in documents for entry in _strings(document).items()]
    nested = {name for name, items in typed if any(isinstance(item, list) for item in items)}
    for name, items in typed:
        if nested and name not in nested:
            yield name, [len(items)]
        else:
            yield name, [1 if isinstance(item, str) else len(item) for item in items]


def _role(shapes: list[list[int]]) -> Role:
    return Role(
        fillers="many" if any(len(shape) > 1 for shape in shapes) else "one",
        spans="many" if any(size > 1 for shape in shapes for size in shape) else "one",
    )
