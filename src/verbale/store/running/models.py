"""The models that a project holds or knows of, and which documents they learned from."""

import re
from pathlib import Path

import msgspec
import sqlalchemy as sa

from verbale.core.errors import NotFoundError
from verbale.core.text import text_digest
from verbale.models.folder import MANIFEST, TRAINED_ON
from verbale.store import blobs, limits, tables
from verbale.store.changes import Part, now
from verbale.store.database import Database, Row
from verbale.store.records import Listing, StoredModel


class Models(Part):
    def list(self, *, offset: int = 0, limit: int = limits.PAGE_SIZE) -> Listing[StoredModel]:
        """Newest first."""
        query = sa.select(tables.models).order_by(tables.models.c.time.desc(), tables.models.c.id)
        page, total = self._page(query, offset, limit)
        return Listing([model_record(row) for row in self._database.rows(page)], total, offset)

    def remember(self, folder: Path) -> None:
        """Note a model that learned from this project, so that erasing can name it."""
        register_model(self._database, folder, str(folder.absolute()), keep_files=False)


def model_record(row: Row) -> StoredModel:
    return StoredModel(row.id, row.name, row.time, row.files is not None)


def register_model(database: Database, folder: Path, name: str, keep_files: bool) -> str:
    """Returns its id, a digest of its files."""
    paths = {path.name: path for path in sorted(folder.iterdir()) if path.is_file() and path.name[0] != "."}
    digests = {file: blobs.digest_of(path) for file, path in paths.items()}
    id, models = text_digest(limits.to_json(digests)), tables.models
    with database.writing():
        if not database.count(models, models.c.id == id):
            manifest = paths[MANIFEST].read_text(encoding="utf-8")
            database.insert(models, [(id, limits.storable(name), now(), manifest, None)])
            learned = paths[TRAINED_ON].read_text(encoding="ascii").split() if TRAINED_ON in paths else []
            database.insert(tables.trained_on, [(digest, id) for digest in set(learned)])
        if keep_files:
            blobs.keep(database, {digests[file]: path for file, path in paths.items()})
            database.execute(models.update().filter_by(id=id).values(files=limits.to_json(digests)))
    return id


def files_of(database: Database, id: str | None = None) -> list[tuple[str, str]]:
    """The name and digest of each file of one model, or of all."""
    query = sa.select(tables.models.c.files).where(tables.models.c.files.is_not(None))
    listed = database.column(query if id is None else query.filter_by(id=id))
    return [pair for files in listed for pair in msgspec.json.decode(files).items()]


def unpack_model(database: Database, id: str, within: Path) -> Path:
    """Into a folder of its own name, by which it signs its annotations."""
    with database.reading():
        if not (files := files_of(database, id)):
            raise NotFoundError(f"The project's model {id} was erased. Name another with --model.")
        given = database.value(sa.select(tables.models.c.name).filter_by(id=id))
        folder = within / (re.sub(r"[^\w ,.-]", "_", Path(given).name)[:60].strip(". ") or "model")
        folder.mkdir(parents=True)
        for name, digest in files:
            with (folder / Path(name).name).open("wb") as file:
                file.writelines(blobs.content_of(database, digest))
    return folder
