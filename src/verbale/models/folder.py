"""A trained model's folder: self-contained, versioned, and free of pickles."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import tokenizers

from verbale.core.errors import InputError, ModelError
from verbale.core.schema import Schema
from verbale.core.schema_file import dump_schema
from verbale.core.text import text_digest
from verbale.models.manifest import FORMAT, Manifest
from verbale.models.runtime import EMBEDDING_SCALES, NETWORK, Runtime
from verbale.models.tokens import Tokenizer

MANIFEST, SCHEMA, TOKENIZER = "model.json", "schema.yaml", "tokenizer.json"
TRAINED_ON, CODING = "trained-on.txt", "coding.json"


class Model:
    """A trained model, loaded from its folder. Load it once to use it many times."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if not (self.folder / MANIFEST).is_file():
            raise ModelError(f"{folder} is not a Verbale model: it has no {MANIFEST}. Make one with `verbale train`.")
        with loading(folder):
            self.manifest = _read_manifest(self.folder)
            if self.manifest.geometry:
                self.tokenizer, self.network = load_tokenizer(self.folder), Runtime(self.folder)

    @property
    def schema(self) -> Schema:
        return self.manifest.schema


@contextmanager
def loading(folder: str | Path) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the tokenizer and the runtime have no error type of their own
        raise ModelError(f"The model in {folder} is damaged or incomplete: {error}") from error


def load_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer(tokenizers.Tokenizer.from_file(str(folder / TOKENIZER)))


def _read_manifest(folder: Path) -> Manifest:
    fields = msgspec.json.decode((folder / MANIFEST).read_bytes())
    if "role_format" in fields:
        raise ModelError(f"The model in {folder} fills roles from their definitions. Use it with `verbale fill-roles`.")
    if fields["format"] > FORMAT:
        raise ModelError(
            f"The model in {folder} has format {fields['format']}, and this Verbale reads up to {FORMAT}. "
            "Upgrade Verbale."
        )
    return msgspec.convert(fields, Manifest)


def save_description(folder: Path, manifest: Manifest, tokenizer: Tokenizer | None) -> None:
    if tokenizer:
        tokenizer.backend.save(str(folder / TOKENIZER), pretty=False)
    (folder / SCHEMA).write_text(dump_schema(manifest.schema), encoding="utf-8")
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest), indent=1))


def save_trained_on(folder: Path, texts: Iterable[str]) -> None:
    """Digests of the texts that were learned from, by which a project can name the model when it erases one."""
    (folder / TRAINED_ON).write_text("\n".join(sorted(set(map(text_digest, texts)))), encoding="ascii")


@contextmanager
def new_folder(destination: Path) -> Iterator[Path]:
    """A folder to build a model in. Its files replace those in `destination` only once they are all there."""
    is_new = not destination.exists()
    if not is_new and not _is_replaceable(destination):
        raise InputError(f"{destination} exists and is not a Verbale model, so it will not be replaced. Name another.")
    try:
        destination.mkdir(parents=True, exist_ok=True)
        work = tempfile.TemporaryDirectory(".part", ".verbale-", destination)
    except OSError as error:
        raise InputError(f"Cannot write the model to {destination}: {error.strerror}.") from error
    try:
        with work:
            yield Path(work.name)
            # The manifest goes first and returns last, so that a mix of two models never passes for one.
            for name in (MANIFEST, CODING, TOKENIZER, NETWORK, EMBEDDING_SCALES):
                (destination / name).unlink(missing_ok=True)
            for path in sorted(Path(work.name).iterdir(), key=lambda path: path.name == MANIFEST):
                path.replace(destination / path.name)
    finally:
        if is_new and not any(destination.iterdir()):
            destination.rmdir()


def _is_replaceable(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    return not names or names >= {NETWORK, EMBEDDING_SCALES} or names >= {CODING, TRAINED_ON}
