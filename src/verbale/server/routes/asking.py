"""Questions, and the facts and lessons that they are answered with. A caller can name no model or address."""

from pathlib import Path
from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException

from verbale.api import asking
from verbale.api.facts import ImportedFacts, facts
from verbale.api.project import Project
from verbale.asking.answers import Answer
from verbale.core.errors import InputError
from verbale.core.questions import Turn
from verbale.models.llm import LLM
from verbale.server.bodies import Upload
from verbale.server.operations import Body, Routes
from verbale.server.routes.shared import Explained, Number
from verbale.store.facts.imports import Import
from verbale.store.records import User
from verbale.store.settings import load_settings

route = Routes("Questions")


class Asked(Body, kw_only=True):
    """It is about one `document` of `collection`, or the hits of `search` and `where`, or everything. `history` has
    the earlier turns, oldest first. A model on another machine is used only if an editor says `allow_remote`."""

    question: str
    history: Annotated[list[Turn], msgspec.Meta(max_length=100)] = []
    collection: str | None = None
    document: str | None = None
    search: str | None = None
    where: dict[str, str | list[str]] = {}
    use_llm: bool = True
    allow_remote: bool = False


class Pairs(Explained, kw_only=True):
    pairs: list[Turn]


class Means(msgspec.Struct):
    """`llm` names the model that the project keeps, which is `remote` if it runs on another machine."""

    llm: str | None
    remote: bool
    facts: int
    lessons: int


@route("GET", "/ask")
def get_means(project: Project) -> Means:
    """What questions are answered with."""
    llm = load_settings(project.database).answerer
    sizes = (sum(each.size for each in project.imports.list(kind) if each.active) for kind in ("facts", "lessons"))
    return Means(llm.model if llm else None, _is_remote(llm), *sizes)


@route("POST", "/ask", role="reader")
def ask(project: Project, user: User, body: Asked) -> Answer:
    """An answer with its evidence, or none."""
    if body.allow_remote and user.role != "editor":
        raise HTTPException(403, "Only an editor may let text go to another machine.")
    options, llm = body.given(), load_settings(project.database).answerer
    is_used = options.pop("use_llm") and (body.allow_remote or not _is_remote(llm))
    return asking.ask(project, mode="auto" if is_used else "no-llm", **options)


@route("POST", "/ask/lessons")
def learn_questions(project: Project, body: Pairs) -> asking.LearnedQuestions:
    """Learn from questions with their answers."""
    return asking.learn_questions(project, body.pairs, message=body.message)


@route("DELETE", "/ask/lessons")
def forget_questions(project: Project, message: str = "") -> Means:
    """Erase all that was learned."""
    asking.forget_questions(project, message=message)
    return get_means(project)


@route("GET", "/facts")
def list_fact_files(project: Project) -> list[Import]:
    """The files of facts that were imported."""
    return project.imports.list("facts")


@route("POST", "/facts")
def upload_facts(project: Project, scratch: Path, body: Upload, message: str = "") -> ImportedFacts:
    """Import the triples in files."""
    return facts(project, *(scratch / name for name in body.files), message=message)


@route("DELETE", "/facts/{file}")
def erase_fact_file(project: Project, file: Number, message: str = "") -> ImportedFacts:
    """Erase the facts of one file."""
    return facts(project, remove=[file], message=message)


def _is_remote(llm: LLM | None) -> bool:
    try:
        if llm:
            llm.guard()
    except InputError:
        return True
    return False
