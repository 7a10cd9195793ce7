"""A Transformers chat model in this process. Its output is not constrained, only started with a brace."""

import threading
from typing import Any

import torch
import transformers
from jinja2 import TemplateError

from verbale.models.llm.exchange import Reply, Request, Unavailable
from verbale.models.llm.settings import LLM
from verbale.models.pretrained import from_hub

_MIN_ROOM = 16  # tokens for a reply


class InProcess:
    def __init__(self, llm: LLM) -> None:
        self._llm, self._lock = llm, threading.Lock()
        try:
            self._tokenizer, self._model = from_hub(llm.model, _load)
        except (OSError, ValueError) as error:
            raise Unavailable(
                f"Cannot load the language model {llm.model}. Give a Hugging Face name, which needs the network the "
                f"first time, or a folder. The cause: {str(error).splitlines()[0]}"
            ) from error
        if not self._tokenizer.chat_template:
            raise Unavailable(f"{llm.model} has no chat template. Name an instruction-tuned model.")
        limit = getattr(self._model.config.get_text_config(), "max_position_embeddings", 8_192)
        self._context = min(llm.context or limit, limit)

    def __call__(self, request: Request) -> Reply:
        with self._lock:
            try:
                prompt = self._prompt(request)
            except TemplateError:  # it has no system role
                prompt = self._prompt(request.without_system())
            opening = '{"'
            inputs = self._tokenizer(prompt + opening, add_special_tokens=False, return_tensors="pt")
            read = inputs["input_ids"].shape[1]
            if self._context - read < _MIN_ROOM:
                return Reply("", "overflow")
            room, heat = min(self._context - read, self._llm.reply_limit), request.temperature
            if heat:
                torch.manual_seed(request.seed)
            written = self._model.generate(
                **inputs.to(self._model.device),
                max_new_tokens=room,
                repetition_penalty=1.0,
                **({"do_sample": True, "temperature": heat} if heat else {"do_sample": False}),
            )[0, read:]
            text = opening + self._tokenizer.decode(written, skip_special_tokens=True)
            return Reply(text, "length" if len(written) >= room else "stop", read, len(written))

    def _prompt(self, request: Request) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return str(self._tokenizer.apply_chat_template(request.turns, **options))


def _load(name: str, options: dict[str, Any]) -> tuple[Any, Any]:
    on_gpu = torch.cuda.is_available()
    model: Any = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="auto", **options)
    return transformers.AutoTokenizer.from_pretrained(name, **options), model.to("cuda" if on_gpu else "cpu")
