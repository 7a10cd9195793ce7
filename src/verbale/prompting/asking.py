"""Extraction by asking a language model, and its second opinion on a value."""

from collections.abc import Iterable, Iterator

from verbale.core.extractor import failed
from verbale.core.records import Document, Span
from verbale.core.schema import Schema
from verbale.core.text import Range
from verbale.grounding import Grounder
from verbale.models.llm import Client, NoAnswer, TooLong
from verbale.prompting.answers import Reading
from verbale.prompting.chunks import chunks
from verbale.prompting.events import reader_of
from verbale.prompting.examples import Picker
from verbale.prompting.prompts import VERDICT, Prompts, Shot

_SMALLEST = 400  # characters; a part that fails at this size is not divided again
_RAMBLING = 2  # a reply this many times as long as its text is not quoting it, so a shorter text will seldom help
_REMEMBERED = 5  # fillers of a label
_AROUND = 1_500  # characters either side of a value to confirm


class LLMExtractor:
    """A document is done only if every part of it was read and answered in full."""

    def __init__(self, client: Client, grounder: Grounder, pick: Picker, chunk_size: int) -> None:
        self.name, self.schema = client.llm.model, grounder.schema
        self._client, self._grounder, self._pick, self._size = client, grounder, pick, chunk_size
        self._prompts, self._read = Prompts(self.schema), reader_of(self.schema)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return self._client.map(self._annotate, documents)

    def _annotate(self, document: Document) -> Document:
        if document.failed:
            return document
        reading, shots = Reading(document, self._grounder), self._pick(document.text)
        try:
            self._ask_all(reading, (0, len(document.text)), self._size, shots)
        except NoAnswer as error:
            return failed(document, self, str(error))
        return reading.result(self)

    def _ask_all(self, reading: Reading, within: Range, size: int, shots: list[Shot]) -> None:
        for start, end in chunks(reading.document.text[slice(*within)], size, size // 8):
            self._ask(reading, (within[0] + start, within[0] + end), shots)

    def _ask(self, reading: Reading, part: Range, shots: list[Shot]) -> None:
        """What does not fit is asked again with an example fewer if they take the most room, or else in halves."""
        if not (text := reading.document.text[slice(*part)]).strip():
            return
        messages = self._prompts.extraction(text, shots, _earlier(reading))
        try:
            answer = self._client.ask(messages, self._prompts.shape, self._read, divisible=len(text) > _SMALLEST)
        except TooLong as error:
            reading.rambles += error.written > _RAMBLING * max(len(text), _SMALLEST)
            if reading.rambles > 1 + len(reading.document.text) // self._size:
                raise NoAnswer(
                    "the model's reply runs on until it is cut off; try examples, or a larger model"
                ) from None
            if error.in_prompt and shots and (len(text) <= _SMALLEST or sum(len(s.text) for s in shots) > len(text)):
                reading.warnings["Some examples were left out to fit the model's context."] = None
                self._ask(reading, part, shots[1:])
            elif len(text) > _SMALLEST:
                self._ask_all(reading, part, len(text) * 2 // 3, shots)
            else:
                hint = "a larger context" if error.in_prompt else "--llm-max-tokens or a larger context"
                raise NoAnswer(f"{error}, even for {len(text)} characters of text; try {hint}") from None
        else:
            reading.add(answer, part)


class Confirmer:
    def __init__(self, client: Client, schema: Schema) -> None:
        self._client, self._prompts = client, Prompts(schema)

    def __call__(self, document: Document, heading: str, span: Span) -> bool:
        """Values near each other share their passage, which the server then need not read again."""
        block = span.start // _AROUND * _AROUND
        passage = document.text[max(0, block - _AROUND) : max(block + 2 * _AROUND, span.end)]
        return bool(self._client.ask(self._prompts.confirmation(passage, heading, span.text), VERDICT)["correct"])


def _earlier(reading: Reading) -> dict[str, list[str]]:
    """The latest names, to which a pronoun in the next part may refer."""
    latest = {heading: fillers[-_REMEMBERED:] for heading, fillers in reading.findings.fillers.items()}
    names = {
        h: [s.text for filler in fillers for s in filler[:3] if s.text[:1].isupper()] for h, fillers in latest.items()
    }
    return {heading: list(dict.fromkeys(found)) for heading, found in names.items() if found}
