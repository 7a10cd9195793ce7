"""Asking questions, and learning how to read them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from msgspec.structs import replace

from verbale.api.project import Project, ProjectSource, opened
from verbale.asking.answers import Answer
from verbale.asking.asker import Mode
from verbale.asking.scope import scope_of
from verbale.core.errors import InputError
from verbale.core.progress import progress_bar
from verbale.core.questions import Turn
from verbale.knowledge.questions.learning import Learner
from verbale.knowledge.questions.names import MAX_LENGTH
from verbale.models.llm import LLM, Client
from verbale.models.llm.settings import IN_PROCESS
from verbale.retrieval.facets import Filters
from verbale.store.changes import Changing
from verbale.store.facts.imports import Content
from verbale.store.settings import load_settings, save_settings

_SHOWN_MISSES = 20
_LIMIT = f"A question has from 1 to {MAX_LENGTH:,} characters."


class LearnedQuestions(msgspec.Struct):
    """Of so many `pairs`, a path of facts explained those that were `understood`. `missed` has the first of the rest.

    A lesson is one way to put a question."""

    pairs: int
    understood: int
    lessons: int
    missed: list[str]


def ask(project: ProjectSource, question: str, **options: Any) -> Answer:
    """An answer with its evidence, or none. The options are those of `ask_each`."""
    if not question.strip() or len(question) > MAX_LENGTH:
        raise InputError(_LIMIT)
    (answer,) = ask_each(project, [question], **options)
    return answer


def ask_each(
    project: ProjectSource,
    questions: Iterable[str],
    *,
    document: str | None = None,
    search: str | None = None,
    where: Filters | None = None,
    collection: str | None = None,
    history: Sequence[Turn] = (),
    llm: LLM | Literal[False] | None = None,
    allow_remote: bool = False,
    mode: Mode = "auto",
) -> Iterator[Answer]:
    """The answer to each question, about one `document`, the hits of a `search` and its filters, or everything.

    The project keeps `llm` for later questions, but never `allow_remote`; False makes it keep none. With an LLM, a
    question may follow on from the `history`.
    """
    if mode not in get_args(Mode):
        raise InputError(f"The mode must be one of {', '.join(get_args(Mode))}, not {mode!r}.")
    with opened(project) as source:
        scope = scope_of(source.database, source.searcher, document, search, where, collection)
        client = _client(source, llm, allow_remote, mode)
        for question in questions:
            if not question.strip() or len(question) > MAX_LENGTH:
                yield Answer(question, reason=_LIMIT)
            elif client and mode == "unconstrained":
                yield _unconstrained(client, question)
            else:
                yield source.asker().ask(question, scope, client, mode, history)


def learn_questions(project: ProjectSource, *pairs: str | Path | Iterable[Turn], message: str = "") -> LearnedQuestions:
    """Learn which relations questions mean, from files or lists of questions with their answers."""
    from verbale.readers.questions import read_questions

    turns = [turn for some in pairs for turn in (read_questions(Path(some)) if isinstance(some, str | Path) else some)]
    turns = [turn for turn in turns if turn.answers]
    if not turns:
        raise InputError("There is no question with an answer to learn from.")
    with opened(project) as target:
        with target.database.reading():
            known = target.asker().moment().known(None, True)
        if not known.graph.sizes:
            raise InputError("The project has no facts to learn about. Import some with `verbale facts`.")
        learner, missed = Learner(known.relations), []
        with progress_bar(desc="Learning", total=len(turns), unit=" pairs") as bar:
            for turn in turns:
                if len(turn.question) > MAX_LENGTH or not learner.add(turn.question, turn.answers):
                    missed.append(turn.question)
                bar.update()
        if lessons := learner.lessons():
            name = ", ".join(Path(some).name for some in pairs if isinstance(some, str | Path)) or "questions"
            target.imports.add("lessons", [Content(name, len(lessons), msgspec.json.encode(lessons))], message=message)
    return LearnedQuestions(len(turns), len(turns) - len(missed), len(lessons), missed[:_SHOWN_MISSES])


def forget_questions(project: ProjectSource, *, message: str = "") -> None:
    """Erase all that `learn_questions` has learned."""
    with opened(project) as target:
        if ids := [each.id for each in target.imports.list("lessons")]:
            target.erase.imports("lessons", ids, message=message)


def _client(project: Project, llm: LLM | Literal[False] | None, allow_remote: bool, mode: Mode) -> Client | None:
    database = project.database
    if llm:
        llm = replace(llm, allow_remote=(allow_remote := allow_remote or llm.allow_remote))
        llm.guard()
    if llm is not None:
        with database.writing():
            settings = replace(load_settings(database), answerer=replace(llm, allow_remote=False) if llm else None)
            save_settings(Changing(database, project.author, "choose answerer", ""), settings)
    kept = None if mode == "no-llm" else load_settings(database).answerer
    if kept is None and mode in ("llm", "unconstrained"):
        raise InputError(f"The mode {mode} needs a language model. Choose one with --llm and --llm-model.")
    return Client(replace(kept, allow_remote=allow_remote)) if kept else None


def _unconstrained(client: Client, question: str) -> Answer:
    from verbale.asking.writing import answer_unaided

    if client.llm.url == IN_PROCESS:
        from verbale.knowledge.prefixes.generation import generate_answers

        answers = next(generate_answers(client.llm, [question], [], constrained=False)).answers
    else:
        answers = answer_unaided(client, question)
    return Answer(question, answers, method="unconstrained", reason="Nothing here was checked against the project.")
