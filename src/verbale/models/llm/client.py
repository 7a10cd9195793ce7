"""One language model: validated replies, a cache, parallel requests and a count of tokens."""

import copy
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from verbale.core.text import printable
from verbale.models.llm.cache import Cache
from verbale.models.llm.exchange import Backend, JsonSchema, Message, NoAnswer, Reply, Request, TooLong, Unavailable
from verbale.models.llm.settings import IN_PROCESS, LLM
from verbale.models.llm.shapes import validated, without_reasoning

Item = TypeVar("Item")
Result = TypeVar("Result")

_REMOTE_CONCURRENCY = 8
_REMINDER = "Reply with the JSON object only, complete, and in the form that was asked for."


@dataclass
class Usage:
    calls: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    def __str__(self) -> str:
        tokens = f"{self.prompt_tokens:,} tokens in, {self.reply_tokens:,} out"
        return f"{self.calls:,} calls ({tokens}), and {self.cached:,} replies from the cache"


class Client:
    """Raises InputError at once if the text would leave this machine unbidden. Connects when it first has to."""

    def __init__(self, llm: LLM, cache: str | Path | None = None) -> None:
        llm.guard()
        self.llm, self.usage = llm, Usage()
        # A laptop's server answers no faster in parallel, and the requests that wait would time out.
        self.concurrency = llm.concurrency or (1 if llm.on_loopback or llm.url == IN_PROCESS else _REMOTE_CONCURRENCY)
        self._cache = None if cache is None else Cache(Path(cache))
        self._connection: list[Backend] = []  # it is made once, for this client and its copies
        self._lock, self._slots = threading.Lock(), threading.Semaphore(self.concurrency)
        self._stopped = threading.Event()

    def ask(
        self,
        messages: Sequence[Message],
        schema: JsonSchema,
        parse: Callable[[str], Any] | None = None,
        *,
        divisible: bool = False,
    ) -> Any:
        """The reply's JSON, checked against the schema; or what `parse` makes of its text.

        A reply for which either raises ValueError is asked for once more. Raises TooLong, which is cached if the
        caller says that its text is `divisible`; NoAnswer for another failure; and Unavailable.
        """
        llm, read = self.llm, parse or partial(validated, schema=schema)
        key = llm.url, llm.model, llm.context, llm.max_tokens, llm.temperature, llm.seed, messages, schema
        if self._cache and (kept := self._cache.get(key)):
            with self._lock:
                self.usage.cached += 1
            with suppress(ValueError):
                return read_reply(kept, schema, read)
        *shared, last = messages
        for prompt in (last, last._replace(content=f"{last.content}\n\n{_REMINDER}")):
            reply = self._call([*shared, prompt], schema)
            try:
                value = read_reply(reply, schema, read)
            except TooLong:
                if self._cache and divisible:
                    self._cache.put(key, reply)
                raise
            except ValueError as error:
                fault = error
            else:
                if self._cache:
                    self._cache.put(key, reply)
                return value
        raise NoAnswer(f"the reply cannot be used, because {fault}: {printable(reply.text[:100])!r}")

    def sampling(self, seed: int, temperature: float | None) -> "Client":
        """The same connection, cache, limit and count, for replies that are drawn in another way."""
        other = copy.copy(self)
        other.llm = replace(self.llm, seed=seed, temperature=temperature)
        return other

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """`work` for each item, in order, on as many threads as the server takes requests."""
        if self.concurrency == 1:
            yield from map(work, items)
            return
        pool, waiting = ThreadPoolExecutor(self.concurrency), deque[Future[Result]]()
        self._stopped.clear()
        try:
            for item in items:
                waiting.append(pool.submit(work, item))
                if len(waiting) >= 4 * self.concurrency:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except KeyboardInterrupt:
            self._stopped.set()  # the requests under way end, and are cached; no more are made
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _call(self, messages: list[Message], schema: JsonSchema) -> Reply:
        with self._lock:
            if not self._connection:
                self._connection.append(self._connect())
        with self._slots:
            if self._stopped.is_set():
                raise Unavailable("The run was stopped.")
            reply = self._connection[0](Request(messages, schema, self.llm.seed, self.llm.temperature or 0))
        with self._lock:
            self.usage.calls += 1
            self.usage.prompt_tokens += reply.prompt_tokens
            self.usage.reply_tokens += reply.reply_tokens
        return reply

    def _connect(self) -> Backend:
        if self.llm.url == IN_PROCESS:
            from verbale.models.llm.in_process import InProcess

            return InProcess(self.llm)
        from verbale.models.llm.servers import connect

        return connect(self.llm, self._stopped)


def read_reply(reply: Reply, schema: JsonSchema, parse: Callable[[str], Any]) -> Any:
    """What `parse` makes of a reply that ended well, without its reasoning. Raises NoAnswer or ValueError."""
    if reply.ending == "refusal":
        raise NoAnswer(f"the model refused: {printable(reply.text[:100])!r}")
    if reply.ending == "overflow":
        raise TooLong("the prompt does not fit in the model's context", in_prompt=True)
    text = without_reasoning(reply.text)
    if reply.ending == "length":
        try:
            validated(text or "", schema)  # it may have run out of room after its last value
        except ValueError:
            raise TooLong("the reply was cut off at its limit of tokens", written=len(text or "")) from None
    if text is None:
        raise ValueError("its reasoning never ends")
    return parse(text)
