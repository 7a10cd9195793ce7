"""What goes to a language model and what comes back, whatever runs it."""

from typing import Any, Literal, NamedTuple, Protocol

from verbale.core.errors import ModelError, VerbaleError
from verbale.core.records import Record

JsonSchema = dict[str, Any]


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


class Reply(Record):
    """`ending` is `length` where the reply ran out of room, and `overflow` where the prompt did."""

    text: str
    ending: Literal["stop", "length", "overflow", "refusal"] = "stop"
    prompt_tokens: int = 0
    reply_tokens: int = 0


class Backend(Protocol):
    def __call__(self, messages: list[Message], schema: JsonSchema) -> Reply: ...


class NoAnswer(VerbaleError):
    """One request got no usable reply. Others may."""


class TooLong(NoAnswer):
    """The prompt or its reply does not fit. A shorter text may."""


class Unavailable(ModelError):
    """No request can succeed: the address, the key or the model's name is wrong."""
