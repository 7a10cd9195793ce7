"""brat's standoff format: the lines of an .ann file as the labels of its text."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from verbale.core.errors import InputError
from verbale.core.records import Event, Layer, Span
from verbale.interchange.offsets import Quote, locate
from verbale.interchange.spans import mention

# After the id and the type: the arguments, and then any free text.
_SHAPES = {
    "T": r"\s+(\d{1,12} \d{1,12}(?:; ?\d{1,12} \d{1,12})*)(?:[\t ](.*))?",
    "E": r":(\S++(?:\s+[^\s:]+:\S+)*)()\s*",
    "R": r"((?: +[^\s:]+:\S+)+)\s*(.*)",
    "*": r"((?:\s+\S+)+)()\s*",
    "AM#": r"\s+(\S+)\s*(.*)",
    "N": r"\s+(\S+ +[^\s:]+:\S+)\s*(.*)",
}
_LINES = [re.compile(rf"([{kinds}]\S*)\s+(\S{{1,200}}?){shape}") for kinds, shape in _SHAPES.items()]


class _Line(NamedTuple):
    number: int
    id: str
    type: str
    arguments: list[str]
    text: str


def read_standoff(text: str, standoff: str) -> Layer:
    """Raises InputError, with the line's number, for a line that is malformed or does not fit the text."""
    lines = [_parse(n, line) for n, line in enumerate(re.split(r"\r\n|\r|\n", standoff), 1) if line.strip()]
    known: dict[str, _Line] = {}
    for line in lines:
        if line.id[0] in "TER" and known.setdefault(line.id, line) is not line:
            raise InputError(f"line {line.number} uses the id {line.id} again. Give it another.")
    bound = [line for line in lines if line.id[0] == "T"]
    spans = dict(zip((line.id for line in bound), locate(text, [_quote(line) for line in bound]), strict=True))
    triggers = {line.id: _target(line, line.arguments[0], spans) for line in lines if line.id[0] == "E"}
    spans |= {id: spans[trigger] for id, trigger in triggers.items()}
    meta = _remarks(lines, known)
    layer, used = Layer(), set(triggers.values())
    for line in lines:
        if line.id[0] in "ER*":
            layer.events.append(_event(line, spans, meta[triggers.get(line.id, "")] | meta[line.id]))
        elif line.id[0] == "T" and line.id not in used:
            fragments, own = spans[line.id], meta[line.id]
            entity = own["references"][0]["id"] if "references" in own else None
            own |= {"fragment_of": line.id} if len(fragments) > 1 else {}
            layer.mentions += [
                mention(span, line.type, f"{line.id}.{number}" if number > 1 else line.id, entity=entity, meta={**own})
                for number, span in enumerate(fragments, 1)
            ]
    return layer


def _parse(number: int, line: str) -> _Line:
    if not (match := next(filter(None, (pattern.fullmatch(line.lstrip()) for pattern in _LINES)), None)):
        raise InputError(f"line {number} is not in brat's format: {line!r:.80}. Correct or remove it.")
    return _Line(number, match[1], match[2], match[3].split(";" if match[1][0] == "T" else None), match[4] or "")


def _quote(line: _Line) -> Quote:
    ranges = [(int(start), int(end)) for start, end in map(str.split, line.arguments)]
    return Quote(f"line {line.number}: {line.id}", ranges, line.text if line.text.strip() else None)


def _target(line: _Line, id: str, known: dict[str, Any]) -> str:
    if id not in known:
        raise InputError(f"line {line.number} refers to {id}, which is missing or marks no text. Correct or remove it.")
    return id


def _remarks(lines: list[_Line], known: dict[str, _Line]) -> dict[str, dict[str, Any]]:
    """The attributes, normalisations and notes of each annotation."""
    meta: dict[str, dict[str, Any]] = defaultdict(dict)
    for line in (line for line in lines if line.id[0] in "AMN#"):
        own = meta[_target(line, line.arguments[0], known)]
        if line.id[0] == "N":
            own.setdefault("references", []).append({"id": line.arguments[1], "name": line.text.strip()})
        elif line.id[0] == "#":
            own.setdefault("notes", []).append(line.text.strip())
        else:
            name = f"attribute {line.type}" if line.type in ("references", "notes") else line.type
            own[name if name not in own else f"{name} ({line.id})"] = line.text.strip() or True
    return meta


def _event(line: _Line, spans: dict[str, list[Span]], meta: dict[str, Any]) -> Event:
    """An event, a relation or a set of equivalents. An argument that is an event stands for its trigger."""
    event, arguments = Event(line.type, None if line.id[0] == "*" else line.id, meta=meta), line.arguments
    if line.id[0] == "E":
        (event.trigger, *event.passages), arguments = spans[arguments[0]], arguments[1:]
    for argument in arguments:
        role, _, id = argument.rpartition(":")
        if line.id[0] == "E":  # brat numbers the repeats of a role: Theme, Theme2
            role = role.rstrip("0123456789") or role
        event.roles.setdefault(role or "Arg", []).append(list(spans[_target(line, id, spans)]))
        if id[0] == "E":
            meta.setdefault("nested events", {}).setdefault(role or "Arg", []).append(id)
    if line.text.strip():
        meta["text"] = line.text.strip()
    return event
