"""Which reviewed documents can judge a new model against the project's own."""

import msgspec
import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.models.manifest import Manifest
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.settings import Settings
from verbale.store.subjects import kind_of
from verbale.store.triaging.standing import originals_of

_SHARE, _FEWEST, _MOST = 0.2, 5, 200


def hold_out(database: Database, settings: Settings, taught: set[str]) -> tuple[set[str], set[str]]:
    """The digests of the texts to judge by, and of those to keep from training: the same, and their near copies.

    `taught` has the digests of examples from outside the project. At least half of what the project's model has not
    seen is left to learn from.
    """
    documents, sets = tables.documents.c, tables.sets.c
    query = sa.select(documents.key, documents.digest).join(tables.sets).where(sets.name == MAIN, sets.reviewed)
    digests: dict[int, str] = database.pairs(query.order_by(documents.key))
    originals, seen = originals_of(database, list(digests)), taught | _learned(database, settings)
    families: dict[int, list[str]] = {}
    first_with = {digest: key for key, digest in reversed(digests.items())}
    for digest, key in first_with.items():
        families.setdefault(originals.get(key, key), []).append(digest)
    unseen = sorted(sorted(family) for family in families.values() if seen.isdisjoint(family))  # digests fall at random
    count = min(max(round(_SHARE * len(families)), _FEWEST), _MOST, len(unseen) // 2)
    if count < _FEWEST:
        raise InputError(
            f"Learning needs {2 * _FEWEST} reviewed documents that the project's model was not trained on, so that "
            f"some can judge the new one. There are {len(unseen)}: review some more."
        )
    return {family[0] for family in unseen[:count]}, {digest for family in unseen[:count] for digest in family}


def _learned(database: Database, settings: Settings) -> set[str]:
    """The texts whose labels the project's models may have seen.

    A model's record also has its unlabelled text. Among that, what was first reviewed after it came is still a test.
    """
    trained_on, revisions, learned = tables.trained_on.c, tables.revisions.c, set[str]()
    since = sa.select(tables.documents.c.digest).join(tables.reviews)
    since = since.join(
        tables.revisions, (revisions.kind == kind_of(tables.reviews)) & (revisions.subject == tables.reviews.c.key)
    )
    since = since.group_by(tables.documents.c.digest).having(sa.func.min(revisions.change) > settings.since)
    for id in settings.extractor["annotators"].get("models", ()) if settings.extractor else ():
        manifest = msgspec.json.decode(
            database.value(sa.select(tables.models.c.manifest).filter_by(id=id)), type=Manifest
        )
        own = set(database.column(sa.select(trained_on.digest).filter_by(model=id)))
        learned |= own - set(database.column(since)) if manifest.training.unlabelled else own
    return learned
