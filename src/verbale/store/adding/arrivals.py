"""Documents on their way in, and what their labels do to the annotation sets that are already there."""

from dataclasses import dataclass

from verbale.core.errors import ConflictError, InputError
from verbale.core.records import Document, Layer
from verbale.core.schema import Schema
from verbale.core.text import text_digest
from verbale.store import limits
from verbale.store.adding.sources import Source
from verbale.store.annotating.corrections import Corrections, merged
from verbale.store.annotating.schemas import as_spelt_in, reviewable
from verbale.store.layers import (
    ALL_ENTITIES,
    ALL_EVENTS,
    DETAILS,
    Label,
    from_layer,
    layers_of,
    relabelled,
    remarks_of,
    unchecked_in,
    with_annotations,
    with_stored_incidents,
)
from verbale.store.records import MAIN
from verbale.store.subjects import State, Subject


@dataclass(slots=True)
class Arrival:
    """A document that has passed the checks, in the form in which it is stored."""

    document: Document
    source: Source | None
    digest: str
    meta: State
    details: str
    layers: dict[str, tuple[Layer, State]]


class Admission:
    """A document's own labels go into `set`. `reviewed` says whether labels are people's work; if it is None, they are
    unless they bear a model's name or scores."""

    def __init__(self, author: str, set: str, schema: Schema | None, reviewed: bool | None) -> None:
        self._author, self._schema, self._reviewed = author, schema, reviewed
        self._set, self._spelt = limits.check_name(set, "A set's name"), as_spelt_in(schema) if schema else None

    def check(self, document: Document, source: Source | None) -> Arrival:
        """Raises InputError for a document that cannot be stored."""
        document = limits.without_nul(document)
        for id in (document.id, document.parent or document.id):
            limits.check_name(id, "A document's id", limits.ID_LENGTH)
        if not document.text or document.text.isspace():
            raise InputError("the text is empty.")
        # In a table that is only partly labelled, empty cells do not say that there is nothing to find.
        is_blank = "row" in document.meta and not (self._reviewed or document.rejects or any(document.layer.spans()))
        has_labels = (document.labelled or document.sections) and not is_blank
        given = layers_of(document, self._set) if has_labels else document.sets
        layers = {
            limits.check_name(n, "A set's name"): (each, self._state(each, document, 0)) for n, each in given.items()
        }
        details = limits.to_json({name: value for name in DETAILS if (value := getattr(document, name))})
        return Arrival(document, source, text_digest(document.text), limits.plain_meta(document.meta), details, layers)

    def labelled(self, arrival: Arrival, subject: Subject, in_use: set[Label], is_grouped: bool) -> State | None:
        """A set's new state, or None if it has had these labels before. `in_use` has the labels of the whole batch.

        A model's labels fit around corrections. People's replace the set, and are a conflict if it has corrections.
        """
        document, name, current = arrival.document, subject["name"], subject.state
        (layer, annotations), is_own = arrival.layers[name], name == self._set
        if is_grouped and name == MAIN:
            annotations = self._state(layer := with_stored_incidents(layer, current), document, 0)
        by_people = self._reviewed
        if by_people is None:
            by_people = not (document.made_by and is_own) and all(span.score is None for span in layer.spans())
        digest, imported = text_digest(f"{by_people} {limits.to_json(annotations)}"), current.get("imported", [])
        is_same = bool(current) and with_annotations(current, annotations) == current
        if digest in imported or (is_same and (not by_people or "reviewed" in current)):
            return None
        if subject.version and not is_same:  # ids that earlier versions used are not used again
            annotations = self._state(layer, document, subject.version)
        if is_same or not current or (by_people and Corrections.of(subject) == Corrections()):
            state = with_annotations(current, annotations)
        elif by_people:
            raise ConflictError(
                f"its set {name} was corrected in the project. Add these labels to another, with --set."
            )
        else:
            state = merged(subject, annotations, in_use)
        state["imported"] = [*imported, digest]
        if is_own:
            state["remarks"] = remarks_of(document)
        if by_people:
            state["reviewed"] = {"by": self._author, "labels": self._covered(document, is_own, in_use)}
        return state

    def _state(self, layer: Layer, document: Document, version: int) -> State:
        state = from_layer(layer, document, version)
        return relabelled(state, self._spelt) if self._spelt else state

    def _covered(self, document: Document, is_own: bool, in_use: set[Label]) -> list[list[str]]:
        given = (ALL_ENTITIES, document.mentions), (ALL_EVENTS, document.events)
        kinds = [kind for kind, labels in given if labels is not None or not is_own]
        if not self._schema:
            return list(map(list, kinds))
        unchecked = unchecked_in(document, self._schema)
        return [label for label in reviewable(self._schema, kinds, in_use) if tuple(label) not in unchecked]
