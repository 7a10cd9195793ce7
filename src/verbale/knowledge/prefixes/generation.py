"""Answering questions with a model in this process, which can only quote facts that exist."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from verbale.core.errors import InputError
from verbale.knowledge.prefixes.constraint import Constraint
from verbale.knowledge.prefixes.index import FactIndex
from verbale.knowledge.prefixes.processor import FactProcessor
from verbale.knowledge.prefixes.prompt import OPENING, claims_in, facts_in, messages_for
from verbale.knowledge.prefixes.support import FactAnswer, checked
from verbale.knowledge.prefixes.transcript import Transcript
from verbale.models.llm import LLM
from verbale.models.llm.chat_model import load_chat_model

MAX_TOKENS = 256
MAX_BEAMS = 16

_ROWS = 8  # questions times beams, in one batch


def generate_answers(
    llm: LLM,
    questions: Sequence[str],
    indexes: Sequence[FactIndex],
    *,
    beams: int = 1,
    constrained: bool = True,
    on_text: Callable[[str], None] | None = None,
) -> Iterator[FactAnswer]:
    """An answer for each question, in order. If not `constrained`, the model writes freely and nothing is checked.

    `on_text` gets each reply in pieces as it is written, with each fact in one piece. With several beams it gets the
    reply at its end, because no beam is the best until then.
    """
    if not 1 <= beams <= MAX_BEAMS:
        raise InputError(f"--beams must be from 1 to {MAX_BEAMS}, not {beams}.")
    model = load_chat_model(llm.model)
    constraint = Constraint(indexes) if constrained else None
    options: dict[str, Any] = {"num_beams": beams, "do_sample": False}
    if constrained:
        options["logits_processor"] = [FactProcessor(indexes, model.tokenizer)]
    size = 1 if on_text else max(_ROWS // beams, 1)
    for start in range(0, len(questions), size):
        batch = questions[start : start + size]
        prompts = [model.tokens(messages_for(question), OPENING) for question in batch]
        room = min(model.context(llm) - max(map(len, prompts)), llm.max_tokens or MAX_TOKENS)
        if room < 1:
            raise InputError(f"A question is too long for the model's context of {model.context(llm):,} tokens.")
        transcripts = [Transcript(model.tokenizer, constraint, OPENING, on_text) for _ in prompts]
        streamer = _Streamer(transcripts[0]) if on_text and beams == 1 else None
        replies = model.generate(prompts, room, streamer=streamer, **options)
        for question, transcript, reply in zip(batch, transcripts, replies, strict=True):
            transcript.extend(reply[len(transcript.tokens) :])
            yield _answer(question, transcript, constrained, cut=len(reply) >= room)


def _answer(question: str, transcript: Transcript, constrained: bool, cut: bool) -> FactAnswer:
    text = transcript.close()
    claims = claims_in(text.rpartition("\n")[0] if cut else text)  # half a name, or half a list, is no answer
    if constrained:
        answer = checked(question, claims, transcript.facts, text)
    else:
        answer = FactAnswer(question, claims, [], facts_in(text), [], text, "" if claims else "The model gave none.")
    if cut and not claims:
        answer.reason = "The model reached its limit of tokens before it gave an answer."
    return answer


class _Streamer:
    """What Transformers tells of each token. It is told of the prompt first."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript, self._started = transcript, False

    def put(self, tokens: Any) -> None:
        if self._started:
            self._transcript.extend(tokens.flatten().tolist())
        self._started = True

    def end(self) -> None:
        pass
