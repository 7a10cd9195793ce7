"""The project itself: its progress, its schema and its models."""

from typing import Any, Unpack

import msgspec
from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.project import Project
from verbale.api.recognisers import needs_no_model, with_built_in
from verbale.core.schema import Schema
from verbale.core.schema_file import BUILT_IN, dump_schema, load_schema, parse_schema
from verbale.server.errors import last_step
from verbale.server.operations import Routes
from verbale.server.routes.shared import Page, Versioned
from verbale.store.records import Failure, Listing, SchemaVersion, Status, StoredModel, User

route = Routes("Project")


class SchemaChange(Versioned, kw_only=True):
    """`schema` is an object, the text of a YAML file, or the name of a built-in one. `rename` is old to new."""

    schema: dict[str, Any] | str
    rename: dict[str, str] = {}


@route("GET", "/status")
def get_status(project: Project) -> Status:
    """How many documents are done, failed and pending."""
    status = project.status.get()
    return replace(status, embedder=status.embedder and last_step(status.embedder))


@route("GET", "/failures")
def list_failures(project: Project, **page: Unpack[Page]) -> Listing[Failure]:
    """The documents that failed, each with its cause."""
    return project.status.failures(**page)


@route("GET", "/me")
def get_user(user: User) -> User:
    """In whose name, and with what rights, this request acts."""
    return user


@route("GET", "/resolve")
def resolve_uri(project: Project, uri: str) -> Any:
    """The collection, document, annotation set, annotation, knowledge base or entity that a URI names."""
    return project.resolve(uri)


@route("GET", "/schema")
def get_schema(project: Project) -> SchemaVersion:
    """What the project looks for."""
    return project.schema.get()


@route("GET", "/schema/yaml")
def get_schema_text(project: Project) -> str:
    """The schema as the text of a YAML file, which is empty if there is none."""
    return dump_schema(schema) if (schema := project.schema.get().schema) else ""


@route("GET", "/schema/ready")
def check_schema_ready(project: Project) -> bool:
    """Whether a run can apply the schema with no training."""
    return (schema := project.schema.get().schema) is not None and _is_ready(schema)


@route("PUT", "/schema")
def set_schema(project: Project, body: SchemaChange) -> SchemaVersion:
    """Change the schema, keeping every correction."""
    given = body.schema
    text = given if isinstance(given, str) else msgspec.yaml.encode(given).decode()
    schema = load_schema(text) if text in BUILT_IN else parse_schema(text.encode(), "given", "schema")
    return project.schema.set(schema, rename=body.rename, version=body.version, message=body.message)


@route("GET", "/built-in-schemas")
def list_built_in_schemas() -> dict[str, Schema]:
    """The schemas that come with Verbale, by name."""
    return {name: load_schema(name) for name in BUILT_IN}


@route("GET", "/built-in-schemas/ready")
def list_ready_schemas() -> list[str]:
    """The names of those that need no training."""
    return [name for name in BUILT_IN if _is_ready(load_schema(name))]


@route("GET", "/models")
def list_models(project: Project, **page: Unpack[Page]) -> Listing[StoredModel]:
    """The models that the project holds, or that learned from it."""
    found = project.models.list(**page)
    return replace(found, items=without_folders(found.items))


def _is_ready(schema: Schema) -> bool:
    return bool(with_built_in(Annotators(schema)).recognisers) or needs_no_model(schema)


def without_folders(models: list[StoredModel]) -> list[StoredModel]:
    return [replace(model, name=last_step(model.name)) for model in models]
