"""Learning from corrections: train again, and keep whichever model is better."""

import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.extractors import choose_extractor, stored_team
from verbale.api.files import Inputs, readable, stream
from verbale.api.project import Project, ProjectSource, opened
from verbale.api.teams import Team
from verbale.api.training import train
from verbale.core.errors import ConflictError, InputError
from verbale.core.progress import progress_bar
from verbale.core.records import Document, Layer
from verbale.core.text import text_digest
from verbale.store.changes import Changing
from verbale.store.reviewing.held_out import hold_out
from verbale.store.reviewing.lessons import Marks, lesson_of, marks_of
from verbale.store.reviewing.plan import Lesson
from verbale.store.reviewing.settling import SUGGESTED
from verbale.store.running.progress import todays_labels
from verbale.store.settings import Settings, load_settings, save_settings


def learn(project: ProjectSource, *, examples: Inputs = (), allow_remote: bool = False, **options: Any) -> Lesson:
    """Train on the reviewed documents and any further `examples`, and keep the model if it beats the project's own
    on reviewed documents that neither has learned from. `run` then applies it.

    `options` are those of `train`: `preset`, `encoder`, `layers`, `minutes`, `epochs` and `seed`.
    """
    scratch = tempfile.TemporaryDirectory(prefix="verbale-", ignore_cleanup_errors=True)
    with scratch as folder, opened(project) as target:
        database, settings = target.database, load_settings(target.database)
        if not (schema := settings.schema):
            raise InputError("Say what to look for first, with `verbale schema PROJECT SCHEMA`.")
        others = list(readable(stream(examples, schema, None, examples=True), "examples")) if examples else []
        with database.reading():
            judging, unseen = hold_out(database, settings, {text_digest(each.text) for each in others})
            reviewed = list(target.documents.stream(reviewed=True, schema=schema))
        reviewed.sort(key=lambda each: SUGGESTED in each.sets)  # of several with one text, the last counts
        gold = list({each.text: each for each in reviewed if text_digest(each.text) in judging}.values())
        taught = others + [replace(each, sets={}) for each in reviewed if text_digest(each.text) not in unseen]

        before = _marks_before(target, settings, gold, unseen, allow_remote)
        if options.get("preset") == "fast":
            options["unlabelled"] = (each for each in target.documents.stream() if text_digest(each.text) not in unseen)
        model = train(taught, folder, schema=schema, **options)
        after = marks_of(gold, _found(Team.of(model), gold, "Testing the new model"), schema)
        lesson = lesson_of(before, after, model.manifest.training.examples)
        _keep(target, settings, lesson, folder)
        return lesson


def _marks_before(
    project: Project, settings: Settings, gold: list[Document], unseen: set[str], allow_remote: bool
) -> Marks | None:
    """With no extractor, any suggestions came from elsewhere. A run would replace them, so those are to be beaten."""
    assert settings.schema
    if not settings.extractor:
        suggested = [each.sets[SUGGESTED] for each in gold if SUGGESTED in each.sets]
        return marks_of(gold, suggested, settings.schema) if len(suggested) == len(gold) else None
    with stored_team(project, settings, allow_remote, unseen) as team:
        found = _found(team, gold, "Testing the present model")
        return marks_of(gold, found, settings.schema, todays_labels(settings, team.schema).get)


def _keep(project: Project, settings: Settings, lesson: Lesson, folder: str) -> None:
    """The lesson and, if it won, the model, as one change. `settings` are those that the lesson began with."""
    database = project.database
    with database.writing():
        today, change = load_settings(database), Changing(database, project.author, "learn", "Learn from corrections")
        if (today.extractor, today.schema) != (settings.extractor, settings.schema):
            raise ConflictError("The project's model or schema changed meanwhile, so the comparison is out of date.")
        if lesson.kept:
            choose_extractor(project, Annotators(models=(folder,)), f"trained on {lesson.trained:,} documents", change)
        save_settings(change, replace(load_settings(database), lesson=lesson))


def _found(team: Team, gold: Sequence[Document], title: str) -> Iterator[Layer]:
    """A failure would count as finding nothing, and hand the other model a win that it did not earn."""
    bare = (Document(each.id, each.text, each.meta, pages=each.pages, cues=each.cues) for each in gold)
    with progress_bar(iterable=team(bare), total=len(gold), desc=title, unit=" documents") as results:
        for document in results:
            if document.failed:
                raise InputError(f"{title} failed, so the two cannot be compared. {document.error}")
            yield document.layer
