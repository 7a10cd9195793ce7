"""URIs. They hold the project's own id and not its place, so they survive a move. Their paths are the REST API's."""

from dataclasses import dataclass
from urllib.parse import quote, unquote

from verbale.core.errors import NotFoundError


@dataclass(frozen=True)
class Uris:
    project: str

    def collection(self, name: str) -> str:
        return _below(self.project, "collections", name)

    def document(self, collection: str, id: str) -> str:
        return _below(self.collection(collection), "documents", id)

    def set(self, collection: str, document: str, name: str) -> str:
        return _below(self.document(collection, document), "sets", name)

    def annotation(self, set_uri: str, id: str) -> str:
        return _below(set_uri, "annotations", id)

    def knowledge_base(self, name: str) -> str:
        return _below(self.project, "knowledge-bases", name)

    def entity(self, knowledge_base: str, id: str) -> str:
        return _below(self.knowledge_base(knowledge_base), "entities", id)

    def incident(self, id: str) -> str:
        return _below(self.project, "incidents", id)

    def parts(self, uri: str) -> list[str]:
        """The steps of a URI's path: kinds and names, in turn."""
        if not uri.startswith(f"{self.project}/"):
            raise NotFoundError(f"{uri} is not in this project, whose URIs begin with {self.project}/.")
        return list(map(unquote, uri.removeprefix(f"{self.project}/").split("/")))


def _below(uri: str, kind: str, name: str) -> str:
    return f"{uri}/{kind}/{quote(name, safe=':')}"
