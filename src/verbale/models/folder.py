"""A trained model's folder: self-contained, versioned, and free of pickles."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import tokenizers

from verbale.core.errors import InputError, ModelError
from verbale.core.schema import Schema
from verbale.core.schema_file import dump_schema
from verbale.models.manifest import FORMAT, Manifest
from verbale.models.runtime import EMBEDDING_SCALES, EMBEDDINGS, NETWORK, Runtime
from verbale.models.tokens import Tokenizer

MANIFEST, SCHEMA, TOKENIZER = "model.json", "schema.yaml", "tokenizer.json"
_FILES = {MANIFEST, SCHEMA, TOKENIZER, NETWORK, EMBEDDINGS, EMBEDDING_SCALES}


class Model:
    """A trained model, loaded from its folder. Load it once to use it many times."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if not (self.folder / MANIFEST).is_file():
            raise ModelError(f"{folder} is not a Verbale model: it has no {MANIFEST}. Make one with `verbale train`.")
        try:
            self.manifest = _read_manifest(self.folder)
            self.tokenizer = Tokenizer(tokenizers.Tokenizer.from_file(str(self.folder / TOKENIZER)))
            self.network = Runtime(self.folder)
        except ModelError:
            raise
        except Exception as error:  # the tokenizer and the runtime have no error type of their own
            raise ModelError(f"The model in {folder} is damaged or incomplete: {error}") from error

    @property
    def schema(self) -> Schema:
        return self.manifest.schema


def _read_manifest(folder: Path) -> Manifest:
    fields = msgspec.json.decode((folder / MANIFEST).read_bytes())
    if fields["format"] > FORMAT:
        raise ModelError(
            f"The model in {folder} has format {fields['format']}, and this Verbale reads up to {FORMAT}. "
            "Upgrade Verbale."
        )
    return msgspec.convert(fields, Manifest)


def save_description(folder: Path, manifest: Manifest, tokenizer: Tokenizer) -> None:
    tokenizer.backend.save(str(folder / TOKENIZER), pretty=False)
    (folder / SCHEMA).write_text(dump_schema(manifest.schema), encoding="utf-8")
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest), indent=1))


@contextmanager
def new_folder(destination: Path) -> Iterator[Path]:
    """A folder to build a model in, which takes the place of `destination` only once it is whole."""
    destination = destination.resolve()
    _check_replaceable(destination)
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        work = Path(tempfile.mkdtemp(prefix=f".{destination.name}-", dir=destination.parent))
    except OSError as error:
        raise InputError(f"Cannot write the model to {destination}: {error.strerror}.") from error
    try:
        (work / "new").mkdir()
        yield work / "new"
    except BaseException:
        shutil.rmtree(work)
        raise
    if destination.exists():
        destination.rename(work / "old")
    (work / "new").rename(destination)
    for added in {path.name for path in work.glob("old/*")} - _FILES:  # the user's own files stay
        (work / "old" / added).rename(destination / added)
    shutil.rmtree(work)


def _check_replaceable(folder: Path) -> None:
    if folder.is_dir():
        names = {path.name for path in folder.iterdir()}
        if not names or names >= {MANIFEST, NETWORK}:
            return
    if folder.exists():
        raise InputError(f"{folder} exists and is not a Verbale model, so it will not be replaced. Name a new folder.")
