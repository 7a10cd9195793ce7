"""Label Studio's tasks, as its JSON and JSON-MIN exports have them.

Recent versions count code points and early ones UTF-16 units; the text that each region quotes decides.
"""

from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Event, Layer, Mention
from verbale.interchange.offsets import Quote, locate
from verbale.interchange.spans import mention, relation

Item = dict[str, Any]

TASK = "label_studio"  # the key of `meta` that keeps whatever else a task has
_WORK = ("annotations", "completions", "predictions")
_ELSEWHERE = frozenset(("startOffset", "channel"))


class Task(Item):
    """What a task has besides its data. The type tells it from a field of that name in an ordinary file."""


class _Result(msgspec.Struct):
    """A labelled region, an answer about a region or the whole task, or a relation."""

    type: str = "labels"
    id: str | int | None = None
    from_name: str = ""
    value: Item = {}
    score: float | None = None
    meta: Item | None = None
    from_id: str | int | None = None
    to_id: str | int | None = None
    labels: list[str] | None = None
    direction: str = "right"


class _Region(msgspec.Struct):
    start: int
    end: int
    labels: list[str]
    text: str | None = None


def unwrap(item: Item) -> Item | None:
    """A task's data, with the rest of the task under `TASK`. None for an object that is not a task."""
    data = item.get("data")
    if not isinstance(data, dict):
        regions = {name: value for name, value in item.items() if type(value) is list and _are_regions(value)}
        if not regions and not ("annotation_id" in item and "annotator" in item and "lead_time" in item):
            return None
        results = [{"from_name": name, "value": value} for name, values in regions.items() for value in values]
        work = [{"result": results}] if results or item["annotation_id"] else []
        return {name: item[name] for name in item if name not in regions} | {TASK: Task(annotations=work)}
    lists = [item[name] for name in _WORK if name in item]
    if "text" in item or not (all(map(_is_work, lists)) if lists else set(item) <= {"id", "data", "meta"}):
        return None
    task = {name: value for name, value in item.items() if name != "data" and (name != "id" or "id" in data)}
    return {"id": item.get("id")} | data | {TASK: Task(task)}


def _are_regions(value: Any) -> bool:
    match value:
        case [{"start": int(), "end": int(), "labels": list()}, *_]:
            return True
    return False


def _is_work(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(w, dict) and isinstance(w.get("result"), list) for w in value)


def annotations(task: Item) -> list[Item]:
    """What people submitted: the ground truth first, then the latest."""
    done = [work for name in _WORK[:2] for work in task.get(name, []) if not work.get("was_cancelled")]
    return sorted(done, key=lambda work: (bool(work.get("ground_truth")), str(work.get("updated_at"))), reverse=True)


def to_record(item: Item, text: str, *, predictions_are_main: bool) -> Item:
    """An unwrapped task with the fields of a record. Results that have no place there stay in the task."""
    task = {name: [*map(dict, value)] if name in _WORK else value for name, value in item[TASK].items()}
    people = [(f"annotation {work.get('id', '')}", work) for work in annotations(task)]
    models = [(f"prediction {work.get('model_version') or ''}", work) for work in task.get("predictions", [])]
    record, sets = dict(item), dict[str, Layer]()
    for number, (name, work) in enumerate(people + models):
        layer, left = _layer(text, work["result"])
        work["result"] = left
        if number == 0 and (people or predictions_are_main):
            looked = layer.mentions or not left  # a task that only has other results says nothing about spans
            record |= {"mentions": layer.mentions if looked else None, "events": layer.events or None}
        else:
            sets[name.strip() if name.strip() not in sets else f"{name.strip()} ({number + 1})"] = layer
    kinds = sorted({str(result.get("type")) for _, work in people + models for result in work["result"]})
    if kinds:
        record["warnings"] = [f"Results of type {', '.join(kinds)} are not spans of the text; see `meta.{TASK}`."]
    stated = {name: value for name, value in task.items() if value not in (None, [], {}, [{"result": []}])}
    del record[TASK]
    return record | ({TASK: stated} if stated else {}) | ({"sets": sets} if sets else {})


def _layer(text: str, given: list[Any]) -> tuple[Layer, list[Item]]:
    try:
        results = msgspec.convert(given, list[_Result], strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"a `result` is not in Label Studio's format: {error}. Export it again.") from None
    layer, regions, left = Layer(), dict[str | int | None, list[Mention]](), []
    labelled = [result for result in results if _is_region(result)]
    for result, (span,) in zip(labelled, locate(text, [_quote(result) for result in labelled]), strict=True):
        for label in result.value["labels"]:
            same = regions.setdefault(result.id, [])
            id = None if result.id is None else f"{result.id}.{len(same) + 1}" if same else str(result.id)
            meta = {name: value for name, value in result.value.items() if name not in _Region.__struct_fields__} | (
                result.meta or {}
            )
            same.append(mention(span, label, id, score=result.score, meta=meta))
            layer.mentions.append(same[-1])
    regions.pop(None, None)
    for result, original in zip(results, given, strict=True):
        if _is_region(result):
            continue
        if result.from_id in regions and result.to_id in regions:
            layer.events += _relations(result, regions[result.from_id][0], regions[result.to_id][0])
        elif result.id in regions:  # a choice, a rating or a note about a region
            for one in regions[result.id]:
                one.meta[result.from_name] = result.value.get("text" if result.type == "textarea" else result.type)
        else:
            left.append(original)
    return layer, left


def _is_region(result: _Result) -> bool:
    """A labelled range of plain text. In HTML and dialogues a region has `startOffset`, and in audio `channel`."""
    return result.type == "labels" and bool(result.value.get("labels")) and _ELSEWHERE.isdisjoint(result.value)


def _quote(result: _Result) -> Quote:
    name = f"the region {result.id}" if result.id else "a region"
    try:
        region = msgspec.convert(result.value, _Region, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is not in Label Studio's format: {error}. Export it again.") from None
    return Quote(name, [(region.start, region.end)], region.text)


def _relations(result: _Result, source: Mention, target: Mention) -> list[Event]:
    if result.direction == "left":
        source, target = target, source
    meta = ({"direction": "bi"} if result.direction == "bi" else {}) | (result.meta or {})
    return [relation(label, source, target, None, meta) for label in result.labels or ["relation"]]
