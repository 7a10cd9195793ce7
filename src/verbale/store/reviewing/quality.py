"""Reading back what reviewers did."""

from collections import defaultdict

import msgspec
import sqlalchemy as sa

from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.reviewing.figures import audits_of, work_of
from verbale.store.reviewing.queue import waiting
from verbale.store.reviewing.records import Quality
from verbale.store.reviewing.settling import Report
from verbale.store.settings import load_settings


def quality(database: Database) -> Quality:
    settings, done = load_settings(database), reports_in(database)
    reports = [report for _, _, report in done]
    by_reviewer: dict[str, list[Report]] = defaultdict(list)
    for _, reviewer, report in done:
        if not report.adjudication:
            by_reviewer[reviewer].append(report)
    return Quality(
        plan=settings.review,
        waiting=waiting(database),
        reviewed=database.count(tables.sets, tables.sets.c.reviewed, tables.sets.c.name == MAIN),
        prefilled=work_of([each for each in reports if not (each.blind or each.adjudication)]),
        blind=work_of([each for each in reports if each.blind]),
        adjudicated=sum(each.adjudication for each in reports),
        reviewers={name: work_of(by_reviewer[name]) for name in sorted(by_reviewer)},
        audits=audits_of(reports),
        lesson=settings.lesson,
    )


def reports_in(database: Database) -> list[tuple[int, str, Report]]:
    """Those that were not undone, newest first, each with its document and its reviewer."""
    reviews, decoder = tables.reviews.c, msgspec.json.Decoder(Report)
    query = sa.select(reviews.document, reviews.reviewer, reviews.state).where(reviews.state != "{}")
    return [
        (key, name, decoder.decode(state)) for key, name, state in database.rows(query.order_by(reviews.key.desc()))
    ]
