"""The three HTTP dialects, and telling which one a server speaks."""

import re
import threading
from abc import ABC, abstractmethod
from typing import Any

from verbale.core.progress import log
from verbale.models.llm.dialects import anthropic_reply, openai_reply, reply_of
from verbale.models.llm.exchange import NoAnswer, Reply, Request, without_system
from verbale.models.llm.http import Http, Overflow, Rejected
from verbale.models.llm.settings import LLM, VENDOR_KEYS

_ENDPOINT = re.compile(r"/(?:chat/completions|messages|api/chat|api/generate)$")
_APIS = {"api.anthropic.com": "anthropic", "/messages": "anthropic", "/api/chat": "ollama"}
_SMALLEST_CUT = 1_024
_OLLAMA_CONTEXT = 8_192  # its own default of 4,096 is too little for guidelines, examples and a text


def connect(llm: LLM, stopped: threading.Event) -> "Server":
    """Ollama gets its own dialect even at its `/v1` address, where it would cut long prompts without a word."""
    http, base = Http(llm, stopped), _ENDPOINT.sub("", llm.url.rstrip("/"))
    root = re.sub(r"/(?:v1|api)$", "", base)
    api = llm.api or _APIS.get(llm.host) or _APIS.get(llm.url.rstrip("/").removeprefix(base))
    if api == "ollama" or (llm.host not in VENDOR_KEYS and "version" in http.probe(f"{root}/api/version")):
        shown = http.probe(f"{root}/api/show", {"model": llm.model})
        llm.guard(relay=shown.get("remote_host"))
        if api in (None, "ollama"):
            return Ollama(llm, http, f"{root}/api/chat", shown)
    if api == "anthropic":
        return Anthropic(llm, http, f"{root}/v1/messages")
    return OpenAI(llm, http, f"{base if base.count('/') > 2 else base + '/v1'}/chat/completions")


class Server(ABC):
    optional: tuple[tuple[str, str], ...] = ()
    """Fields that a request can do without, each with a pattern for a server's complaint about it."""

    def __init__(self, llm: LLM, http: Http, url: str) -> None:
        self.llm, self._http, self._url = llm, http, url
        self.dropped: set[str] = set()

    @abstractmethod
    def body(self, request: Request) -> dict[str, Any]: ...

    @abstractmethod
    def reply(self, answer: dict[str, Any]) -> Reply: ...

    def __call__(self, request: Request) -> Reply:
        if "system" in self.dropped:
            request = request._replace(messages=without_system(request.messages))
        body = {name: value for name, value in self.body(request).items() if name not in self.dropped}
        try:
            answer = self._http.post(self._url, body)
        except Overflow:
            return Reply("", "overflow")
        except Rejected as error:
            if request.messages[0].role == "system" and re.search("system role|must alternate", str(error), re.I):
                self.dropped.add("system")
                return self(request)
            for field, complaint in self.optional:
                if field in body and re.search(complaint, str(error), re.IGNORECASE):
                    log.info("%s does not take `%s`, so it is left out.", self.llm.model, field)
                    self.dropped.add(field)
                    return self(request)
            raise
        try:
            return self.reply(answer)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise NoAnswer(f"the server's answer is not a chat reply: {self._http.quote(str(answer))}") from None


class OpenAI(Server):
    """OpenAI itself, llama-server, vLLM and their like."""

    optional = (
        ("max_tokens", "max_completion_tokens.{0,3} instead"),
        ("temperature", "temperature"),
        ("seed", "seed"),
        ("chat_template_kwargs", "chat_template_kwargs"),
        ("response_format", "response_format|json_schema|grammar"),
    )

    def body(self, request: Request) -> dict[str, Any]:
        return {
            "model": self.llm.model,
            "messages": request.turns,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": request.schema},
            },
            "max_completion_tokens" if "max_tokens" in self.dropped else "max_tokens": self.llm.reply_limit,
            "temperature": request.temperature,
            "seed": request.seed,
            **({"chat_template_kwargs": {"enable_thinking": False}} if self.llm.on_loopback else {}),
        }

    def reply(self, answer: dict[str, Any]) -> Reply:
        return openai_reply(answer)


class Ollama(Server):
    optional = (("format", "format|schema|grammar"), ("think", "think"))

    def __init__(self, llm: LLM, http: Http, url: str, shown: dict[str, Any]) -> None:
        super().__init__(llm, http, url)
        limits = [size for name, size in (shown.get("model_info") or {}).items() if name.endswith(".context_length")]
        self._context = min([llm.context or _OLLAMA_CONTEXT, *limits])

    def body(self, request: Request) -> dict[str, Any]:
        options = {"num_ctx": self._context, "num_predict": self.llm.reply_limit, "seed": request.seed}
        options |= {"repeat_penalty": 1}  # a penalty works against quoting
        return {
            "model": self.llm.model,
            "messages": request.turns,
            "format": request.schema,
            "options": {**options, "temperature": request.temperature},
            **dict.fromkeys(("stream", "think", "truncate", "shift"), False),
        }

    def reply(self, answer: dict[str, Any]) -> Reply:
        reason = answer.get("done_reason") if answer.get("done", True) else "unfinished"
        return reply_of(answer["message"]["content"], reason, answer.get("prompt_eval_count"), answer.get("eval_count"))

    def __call__(self, request: Request) -> Reply:
        """Some versions cut a long prompt whatever they are told: to the context, or to half of it and a few tokens."""
        reply = super().__call__(request)
        read, words = reply.prompt_tokens, sum(len(message.content.split()) for message in request.messages)
        if read >= self._context - 1 or 0 <= read - self._context // 2 <= 4 or _SMALLEST_CUT <= read < words:
            reply.ending = "overflow"
        return reply


class Anthropic(Server):
    optional = (("temperature", "temperature"), ("output_config", "output_config|output format|schema|grammar"))

    def __init__(self, llm: LLM, http: Http, url: str) -> None:
        super().__init__(llm, http, url)
        http.headers = {"anthropic-version": "2023-06-01"} | ({"x-api-key": http.key} if http.key else {})

    def body(self, request: Request) -> dict[str, Any]:
        blocks: list[dict[str, Any]] = [{"type": "text", "text": message.content} for message in request.messages]
        for shared in blocks[-2:-1]:  # all before the last message is the same for many documents
            shared["cache_control"] = {"type": "ephemeral"}
        turns = [
            {"role": message.role, "content": [block]} for message, block in zip(request.messages, blocks, strict=True)
        ]
        system = [block for message, block in zip(request.messages, blocks, strict=True) if message.role == "system"]
        return {
            "model": self.llm.model,
            **({"system": system} if system else {}),
            "messages": [turn for turn in turns if turn["role"] != "system"],
            "output_config": {"format": {"type": "json_schema", "schema": request.schema}},
            "max_tokens": self.llm.reply_limit,
            "temperature": request.temperature,
        }

    def reply(self, answer: dict[str, Any]) -> Reply:
        return anthropic_reply(answer)
