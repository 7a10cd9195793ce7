"""Paths, parameters and bodies that several topics use. A thing's path is that of its URI."""

from typing import Annotated, TypedDict

import msgspec

from verbale.server.operations import Body
from verbale.store.limits import MAX_PAGE_SIZE, PAGE_SIZE
from verbale.store.records import Meta

COLLECTION = "/collections/{collection}"
DOCUMENT = COLLECTION + "/documents/{document}"
SET = DOCUMENT + "/sets/{set}"
KNOWLEDGE_BASE = "/knowledge-bases/{knowledge_base}"
ENTITY = KNOWLEDGE_BASE + "/entities/{entity}"

Number = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Limit = Annotated[int, msgspec.Meta(ge=1, le=MAX_PAGE_SIZE)]


class Page(TypedDict, total=False):
    offset: Annotated[Number, msgspec.Meta(extra_json_schema={"default": 0})]
    limit: Annotated[Limit, msgspec.Meta(extra_json_schema={"default": PAGE_SIZE})]


class Explained(Body, kw_only=True):
    """`message` says why, for the history."""

    message: str = ""


class Versioned(Explained, kw_only=True):
    version: Number


class Description(Versioned, kw_only=True):
    """Metadata to put in the place of that at `version`."""

    meta: Meta
