"""Which reviewed documents can judge a new model against the project's own."""

import msgspec
import sqlalchemy as sa

from verbale.core.errors import InputError
from verbale.models.manifest import Manifest
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.reviewing.settling import SUGGESTED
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
    if not settings.extractor:  # the new model is then measured against suggestions, where there are enough
        keys = database.column(sa.select(sets.document).where(sets.name == SUGGESTED, sets.present))
        suggested = {digests.get(key) for key in keys}
        comparable = [family for family in unseen if family[0] in suggested]
        unseen = comparable if len(comparable) >= 2 * _FEWEST else unseen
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
    learned = set[str]()
    for id in settings.extractor["annotators"].get("models", ()) if settings.extractor else ():
        manifest = database.value(sa.select(tables.models.c.manifest).filter_by(id=id))
        own = set(database.column(sa.select(tables.trained_on.c.digest).filter_by(model=id)))
        has_unlabelled = msgspec.json.decode(manifest, type=Manifest).training.unlabelled
        learned |= own - _reviewed_after(database, settings.since) if has_unlabelled else own
    return learned


def _reviewed_after(database: Database, change: int) -> set[str]:
    digest, reviews, revisions = tables.documents.c.digest, tables.reviews, tables.revisions
    of_review = (revisions.c.kind == kind_of(reviews)) & (revisions.c.subject == reviews.c.key)
    query = sa.select(digest).select_from(tables.documents.join(reviews).join(revisions, of_review))
    return set(database.column(query.group_by(digest).having(sa.func.min(revisions.c.change) > change)))
