"""Requests to a chat model in this process. Its output is not constrained, only started with a brace."""

from verbale.models.llm.chat_model import load_chat_model
from verbale.models.llm.exchange import Reply, Request
from verbale.models.llm.settings import LLM

_MIN_ROOM = 16  # tokens for a reply
_OPENING = '{"'


class InProcess:
    def __init__(self, llm: LLM) -> None:
        self._llm, self._model = llm, load_chat_model(llm.model)

    def __call__(self, request: Request) -> Reply:
        prompt = self._model.tokens(request.messages, _OPENING)
        if (left := self._model.context(self._llm) - len(prompt)) < _MIN_ROOM:
            return Reply("", "overflow")
        room, heat = min(left, self._llm.reply_limit), request.temperature
        if heat:
            (written,) = self._model.generate([prompt], room, request.seed, do_sample=True, temperature=heat)
        else:
            (written,) = self._model.generate([prompt], room, do_sample=False)
        text = _OPENING + self._model.tokenizer.decode(written, skip_special_tokens=True)
        return Reply(text, "length" if len(written) >= room else "stop", len(prompt), len(written))
