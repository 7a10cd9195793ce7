"""An index of facts, and answers that are constrained by it, with no project."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verbale.core.errors import InputError
from verbale.core.progress import Notes
from verbale.knowledge.prefixes import FactIndex, write_index
from verbale.knowledge.prefixes.generation import generate_answers
from verbale.knowledge.prefixes.support import FactAnswer
from verbale.models.llm.chat_model import load_chat_model, load_tokenizer
from verbale.models.llm.settings import IN_PROCESS, LLM
from verbale.readers.triples import LANGUAGES, read_triples
from verbale.writers.whole import STANDARD_OUTPUT, whole_file

Index = FactIndex | str | Path


class Indexed(NamedTuple):
    facts: int
    bad_lines: int


def index_facts(
    files: str | Path | Iterable[str | Path],
    output: str | Path,
    tokenizer: Any,
    *,
    inverses: bool = True,
    languages: Sequence[str] = LANGUAGES,
) -> Indexed:
    """Build an index of the triples in files, for a tokenizer or a model's name. Bad lines are logged and left out."""
    if str(output) == STANDARD_OUTPUT:
        raise InputError("An index is a file. Name one with -o.")
    with Notes("") as notes:
        paths = [files] if isinstance(files, str | Path) else files
        triples = read_triples(paths, lambda problem: notes.add([problem]), languages)
        tokenizer = load_tokenizer(str(tokenizer)) if isinstance(tokenizer, str | Path) else tokenizer
        with whole_file(output) as file:
            count = write_index((triple.fact for triple in triples), tokenizer, file, Path(file.name).parent, inverses)
            if not count:
                raise InputError("The files hold no facts, so no index was written.")
    return Indexed(count, notes.count)


def generate(
    questions: str | Iterable[str],
    indexes: Index | Sequence[Index],
    model: str,
    *,
    beams: int = 1,
    constrained: bool = True,
    max_tokens: int | None = None,
    on_text: Callable[[str], None] | None = None,
) -> Iterator[FactAnswer]:
    """Answer each question with a chat model, by name or folder, that can only quote facts of the indexes.

    If not `constrained`, the model writes freely and nothing is checked. `on_text` gets each reply as it is written.
    """
    llm = LLM(IN_PROCESS, model, max_tokens=max_tokens)
    tokenizer = load_chat_model(model).tokenizer
    given = [indexes] if isinstance(indexes, Index) else indexes
    opened = [index if isinstance(index, FactIndex) else FactIndex.open(index, tokenizer) for index in given]
    asked = [questions] if isinstance(questions, str) else list(questions)
    return generate_answers(llm, asked, opened, beams=beams, constrained=constrained, on_text=on_text)
