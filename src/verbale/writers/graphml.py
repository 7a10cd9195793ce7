"""GraphML, which Gephi, yEd, Cytoscape and NetworkX open."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PLACES = {"node": ("id",), "edge": ("source", "target")}


def graphml(nodes: Sequence[Mapping[str, Any]], edges: Sequence[Mapping[str, Any]]) -> Iterator[bytes]:
    """A directed graph, line by line. A node has an `id`, and an edge a `source` and a `target`; the rest is data."""
    return (f"{line}\n".encode() for line in _lines({"node": nodes, "edge": edges}))


def _lines(elements: Mapping[str, Sequence[Mapping[str, Any]]]) -> Iterable[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for tag, items in elements.items():
        for name, value in items[0].items() if items else ():
            if name not in _PLACES[tag]:
                type = "long" if isinstance(value, int) else "string"
                yield f'<key id="{tag}_{name}" for="{tag}" attr.name="{name}" attr.type="{type}"/>'
    yield '<graph edgedefault="directed">'
    for tag, items in elements.items():
        for item in items:
            texts = {
                name: escape(_NOT_XML.sub("\ufffd", str(value))) for name, value in item.items() if value is not None
            }
            place = " ".join(f'{name}="{texts.pop(name)}"' for name in _PLACES[tag])
            data = "".join(f'<data key="{tag}_{name}">{text}</data>' for name, text in texts.items())
            yield f"<{tag} {place}>{data}</{tag}>"
    yield "</graph>\n</graphml>"
