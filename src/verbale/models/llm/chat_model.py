"""A Transformers chat model, loaded into this process."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
import transformers
from jinja2 import TemplateError

from verbale.models.llm.exchange import Message, Unavailable, without_system
from verbale.models.llm.settings import LLM
from verbale.models.pretrained import from_hub


class ChatModel:
    def __init__(self, name: str) -> None:
        self._lock = threading.Lock()
        self.tokenizer = load_tokenizer(name)
        if not self.tokenizer.chat_template:
            raise Unavailable(f"{name} has no chat template. Name an instruction-tuned model.")
        network = _load(transformers.AutoModelForCausalLM, name, dtype="auto")
        self.network = network.to("cuda" if torch.cuda.is_available() else "cpu")

    def context(self, llm: LLM) -> int:
        limit: int = getattr(self.network.config.get_text_config(), "max_position_embeddings", 8_192)
        return min(llm.context or limit, limit)

    def tokens(self, messages: list[Message], opening: str = "") -> list[int]:
        """The prompt for the next turn, which starts with `opening`."""
        try:
            prompt = self._prompt(messages)
        except TemplateError:  # it has no system role
            prompt = self._prompt(without_system(messages))
        return list(self.tokenizer.encode(prompt + opening, add_special_tokens=False))

    def generate(
        self, prompts: Sequence[list[int]], room: int, seed: int | None = None, **options: Any
    ) -> list[list[int]]:
        """The tokens written after each prompt, up to the one that ends the turn. `options` are for Transformers."""
        ends = self.network.generation_config.eos_token_id or self.tokenizer.eos_token_id or 0
        ends = ends if isinstance(ends, list) else [ends]
        width, device = max(map(len, prompts)), self.network.device
        padded = torch.tensor([[ends[0]] * (width - len(prompt)) + prompt for prompt in prompts], device=device)
        mask = torch.tensor([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts], device=device)
        with self._lock:
            if seed is not None:
                torch.manual_seed(seed)
            options |= {"repetition_penalty": 1.0, "eos_token_id": ends, "pad_token_id": ends[0]}
            sequences = self.network.generate(padded, attention_mask=mask, max_new_tokens=room, **options)
        replies = sequences[:, width:].tolist()
        return [reply[: next((at for at, token in enumerate(reply) if token in ends), None)] for reply in replies]

    def _prompt(self, messages: list[Message]) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return str(self.tokenizer.apply_chat_template([message._asdict() for message in messages], **options))


load_chat_model = lru_cache(maxsize=1)(ChatModel)
"""The model that was last used stays in memory."""


def load_tokenizer(name: str) -> Any:
    return _load(transformers.AutoTokenizer, name)


def _load(kind: Any, name: str, **settings: Any) -> Any:
    try:
        return from_hub(name, lambda name, options: kind.from_pretrained(name, **settings, **options))
    except (OSError, ValueError) as error:
        raise Unavailable(
            f"Cannot load the language model {name}. Give a Hugging Face name, which needs the network the "
            f"first time, or a folder. The cause: {str(error).splitlines()[0]}"
        ) from error
