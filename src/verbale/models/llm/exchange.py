"""What goes to a language model and what comes back, whatever runs it."""

from typing import Any, Literal, NamedTuple, Protocol

from verbale.core.errors import ModelError, VerbaleError
from verbale.core.records import Record

JsonSchema = dict[str, Any]


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


class Request(NamedTuple):
    messages: list[Message]
    schema: JsonSchema
    seed: int
    temperature: float

    @property
    def turns(self) -> list[dict[str, str]]:
        return [message._asdict() for message in self.messages]


def without_system(messages: list[Message]) -> list[Message]:
    """For a chat template that has no system role: the instructions open the user's first turn."""
    first, *others = messages
    if first.role != "system":
        return messages
    return [Message("user", f"{first.content}\n\n{others[0].content}"), *others[1:]]


class Reply(Record):
    """`ending` is `length` where the reply ran out of room, and `overflow` where the prompt did."""

    text: str
    ending: Literal["stop", "length", "overflow", "refusal"] = "stop"
    prompt_tokens: int = 0
    reply_tokens: int = 0


class Backend(Protocol):
    def __call__(self, request: Request) -> Reply: ...


class NoAnswer(VerbaleError):
    """One request got no usable reply. Others may."""


class TooLong(NoAnswer):
    """The prompt or its reply does not fit. A shorter text may. `written` counts the characters of the answer."""

    def __init__(self, cause: str, in_prompt: bool = False, written: int = 0) -> None:
        super().__init__(cause)
        self.in_prompt, self.written = in_prompt, written


class Unavailable(ModelError):
    """No request can succeed: the address, the key or the model's name is wrong."""
