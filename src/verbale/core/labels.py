"""One view of a document's labels, whether they came as offsets or as strings; and the schema that they imply."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict, replace

from verbale.core.errors import InputError
from verbale.core.language import main_language
from verbale.core.passages import add_passages
from verbale.core.records import Annotation, Document, Event, Filler, Mention, Reject, Span
from verbale.core.schema import EntityType, EventType, Role, Schema
from verbale.core.text import Finder
from verbale.core.variables import infer_variables

Value = Span | str
"""A span, or a string whose place in the text was not given."""

Labels = dict[str, list[list[Value]]]

INFERRED_EVENT = "event"


def has_many_events(schema: Schema) -> bool:
    """Whether a document's events have to be told apart."""
    return any(event.per_document == "many" for event in schema.events.values())


def short_headings(schema: Schema) -> dict[str, str]:
    """What each heading is called beside an event's type: where events are told apart, by the role's own name."""
    many, entities = has_many_events(schema), set(map(str.casefold, schema.entities))
    return {
        heading: label.name if many and label.name.casefold() not in entities else heading
        for heading, label in schema.labels().items()
    }


def alternatives(written: str) -> list[str]:
    """The types that an event may have: "attack / bombing" is either."""
    return [name.strip() for name in written.split("/") if name.strip()] or [written]


def event_type(written: str, schema: Schema) -> str | None:
    """The first of the schema's event types that is meant, in whatever letter case."""
    known = {name.casefold(): name for name in schema.events}
    return next(filter(None, (known.get(name.casefold()) for name in (written, *alternatives(written)))), None)


def labels_of(document: Document, schema: Schema) -> Labels:
    """The fillers under each of the schema's headings, of all events together. A mention is a filler of one span.

    Raises InputError for a role or type that the schema lacks.
    """
    labels = schema.labels()
    found: Labels = {heading: [] for heading in labels}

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
        kind = event_type(event.type, schema)
        for role, fillers in event.roles.items():
            if fillers:
                found[heading(f"{kind}.{role}", role)] += [list(filler) for filler in fillers if filler]
    for name, items in _strings(document).items():
        typed: list[list[Value]] = [[item] if isinstance(item, str) else list(item) for item in items if item]
        if typed and labels[heading(name)].fillers == "one":
            typed = [[string for filler in typed for string in filler]]
        if typed:
            found[heading(name)] += typed
    return found


def events_of(document: Document, schema: Schema) -> list[tuple[Event, Labels]]:
    """Each event, under the schema's name for its type, with its own fillers. Typed strings make one of each type."""
    parts: list[tuple[Event | None, Labels]] = [
        (event, labels_of(Document(document.id, "", events=[event]), schema)) for event in document.events or []
    ]
    labels, told = schema.labels(), []
    for event, found in parts or [(None, labels_of(document, schema))]:
        kind = event and event_type(event.type, schema)
        for name in schema.events:
            own = {heading: found[heading] for heading, label in labels.items() if label.event == name}
            if name == kind or any(own.values()):
                told.append((replace(event or Event(name), type=name), own))
    return told


def new_event(name: str, schema: Schema, found: Mapping[str, Sequence[Filler]]) -> Event:
    """An event of this type, with the fillers that `found` has under the type's headings."""
    own = {heading: label.name for heading, label in schema.labels().items() if label.event == name}
    return Event(name, roles={role: list(found.get(heading, ())) for heading, role in own.items()})


def one_of_each(schema: Schema, found: Mapping[str, Sequence[Filler]]) -> list[Event]:
    """An event for each type that has a filler in `found`."""
    return [event for name in schema.events if any((event := new_event(name, schema, found)).roles.values())]


def with_labels(
    document: Document, schema: Schema, found: Mapping[str, Sequence[Filler]], events: Sequence[Event] | None = None
) -> Document:
    """The inverse of `labels_of`: the document with these fillers in place of its labels of the schema's kinds.

    Unless the `events` are given, the roles in `found` make one of each type.
    """
    mentions = [
        replace(Mention("", 0, 0, type=label.name), **asdict(span))
        for heading, label in schema.labels().items()
        if not label.event
        for filler in found.get(heading, ())
        for span in filler
    ]
    if events is None:
        events = one_of_each(schema, found)
    if has_many_events(schema):
        placed = add_passages(replace(document, events=list(events)), widen=True).events or []
        events = sorted(placed, key=lambda event: sorted(span.start for span in event.spans()))
    numbered = [replace(event, id=f"{document.id}/{index}") for index, event in enumerate(events)]
    return replace(
        document,
        annotation=None,
        mentions=sorted(mentions, key=lambda mention: mention.start) if schema.entities else document.mentions,
        events=numbered if schema.events else document.events,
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
    told = [event for document in documents for event in document.events or []]
    for event in told:
        for roles in (shapes[name] for name in alternatives(event.type)):
            for role, fillers in event.roles.items():
                roles[spelt(role)].append([len(filler) for filler in fillers])
    for name, shape in _string_shapes(documents):
        if (role := spelt(name)) not in entities:
            owner = next((event for event, roles in shapes.items() if role in roles), INFERRED_EVENT)
            shapes[owner][role].append(shape)
    many = any(len({event.type for event in each.events}) < len(each.events) for each in documents if each.events)

    def inferred(event: str, role: str) -> Role:
        """Types that are told apart share what is known of a role, since a rare one shows little by itself."""
        return _role([shape for name in (shapes if many else [event]) for shape in shapes[name].get(role, [])])

    events = {
        name: EventType(
            {role: inferred(name, role) for role in roles},
            per_document="many" if many else "one",
            values=infer_variables(event for event in told if name in alternatives(event.type)),
        )
        for name, roles in shapes.items()
    }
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
