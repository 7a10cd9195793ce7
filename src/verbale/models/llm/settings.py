"""Which language model to ask, and how. Settings can be stored: they hold no secret."""

import ipaddress
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args
from urllib.parse import urlsplit

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Record

IN_PROCESS = "transformers"
Api = Literal["openai", "ollama", "anthropic"]

VENDOR_KEYS = {"api.openai.com": "OPENAI_API_KEY", "api.anthropic.com": "ANTHROPIC_API_KEY"}

_OLLAMA_CLOUD = re.compile(r":(?:[^/:]*-|\s*)cloud\s*$", re.IGNORECASE)


class LLM(Record, forbid_unknown_fields=True):
    """`url` is a server's address, or `transformers` for a model that runs in this process.

    `key_env` names the environment variable that holds the key. `context` and `max_tokens` count tokens, and `timeout`
    seconds. Left at None, a setting suits the server.
    """

    url: str
    model: str
    api: Api | None = None
    allow_remote: bool = False
    key_env: str | None = None
    concurrency: int | None = None
    context: int | None = None
    max_tokens: int | None = None
    temperature: float | None = None
    seed: int = 0
    timeout: float = 900.0

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise InputError("Name the model with --llm-model.")
        if self.api not in (None, *get_args(Api)):
            raise InputError(f"--llm-api must be one of {', '.join(get_args(Api))}, not {self.api}.")
        if self.key_env and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_env):
            raise InputError("--llm-key-env takes the name of an environment variable, in capitals, not the key.")
        for name in ("concurrency", "context", "max_tokens", "timeout"):
            if (value := getattr(self, name)) is not None and not 0 < value < float("inf"):
                raise InputError(f"--llm-{name.replace('_', '-')} must be a number above 0, not {value}.")
        if self.url != IN_PROCESS:
            _check_address(self.url)

    @classmethod
    def load(cls, path: str | Path, allow_remote: bool = False) -> list["LLM"]:
        """Those in a YAML list, each with these fields as its keys."""
        try:
            listed = msgspec.yaml.decode(Path(path).read_bytes(), type=list[LLM])
        except msgspec.MsgspecError as error:
            raise InputError(f"{path} is not a list of LLMs: {str(error).splitlines()[0]}.") from None
        return [msgspec.structs.replace(llm, allow_remote=llm.allow_remote or allow_remote) for llm in listed]

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def reply_limit(self) -> int:
        """The vendors' models reason before they answer, and that counts against the limit."""
        return self.max_tokens or (8_192 if self.host in VENDOR_KEYS else 2_048)

    @property
    def on_loopback(self) -> bool:
        """Names are not looked up: what a name points at can change between the check and the call."""
        with suppress(ValueError):
            address = ipaddress.ip_address(self.host)
            return address.is_loopback or address.is_unspecified
        return self.host == "localhost"

    def guard(self, relay: str | None = None) -> None:
        """Raises InputError if text would leave this machine without the user's say, directly or through a `relay`."""
        if self.allow_remote or self.url == IN_PROCESS:
            return
        if _OLLAMA_CLOUD.search(self.model):
            relay = "Ollama's cloud"
        if destination := relay if self.on_loopback else self.host:
            raise InputError(
                f"The model {self.model} would send your documents to {destination}, outside this machine. "
                "Add --allow-remote if they may go there."
            )


def _check_address(url: str) -> None:
    """The address is not repeated in the messages, because it may hold a password."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[\s\\]", url):
        raise InputError(f"--llm must be an address such as http://localhost:11434, or the word `{IN_PROCESS}`.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError("--llm may not hold a password or a query. Put a key in the variable VERBALE_LLM_KEY.")
