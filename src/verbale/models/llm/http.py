"""Requests to one server, and to no other: redirects and proxy variables are ignored."""

import os
import random
import re
import threading
from typing import Any

import httpx2

from verbale.core.errors import InputError
from verbale.core.text import printable
from verbale.models.llm.exchange import NoAnswer, Unavailable
from verbale.models.llm.settings import LLM, VENDOR_KEYS

PAUSES = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
"""Seconds to wait before each further try."""

_PASSING = {408, 409, 425, 429, 500, 502, 503, 504, 529}
_OVERFLOW = re.compile(
    r"exceed_context_size|context_length_exceeded|maximum context length|prompt is too long|exceeds? (?:the )?"
    r"(?:available |model's )?context|longer than the (?:maximum|context)|request_too_large",
    re.IGNORECASE,
)
_LONGEST_PAUSE, _PROBE_SECONDS, _OUTAGE = 120.0, 30.0, 2


class Overflow(Exception):
    """The server says that the prompt is too long."""


class Rejected(NoAnswer):
    """The server will not take the request as it is."""


class Http:
    def __init__(self, llm: LLM, stopped: threading.Event) -> None:
        self._llm, self._stopped = llm, stopped
        variable = llm.key_env or VENDOR_KEYS.get(llm.host, "VERBALE_LLM_KEY")
        self.key = os.environ.get(variable, "").strip()
        if (llm.key_env and not self.key) or not re.fullmatch(r"[!-~]*", self.key):
            raise InputError(f"The environment variable {variable} does not hold a key.")
        self._variable, self._failures, self._reached = variable, 0, False
        self._client = httpx2.Client(trust_env=False, follow_redirects=False)
        self.headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}

    def probe(self, url: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """What a server says about itself; empty if it does not know the question."""
        try:
            method = "POST" if body else "GET"
            answer = self._client.request(method, url, json=body, headers=self.headers, timeout=_PROBE_SECONDS).json()
        except httpx2.HTTPError as error:
            raise self._unreachable(error) from None
        except ValueError:
            return {}
        return answer if isinstance(answer, dict) else {}

    def post(self, url: str, body: dict[str, Any]) -> Any:
        """The answer's JSON. Passing faults are tried again, except during an outage that has outlasted the pauses."""
        timeout = httpx2.Timeout(self._llm.timeout, connect=_PROBE_SECONDS)
        for pause in (*(PAUSES if self._failures < _OUTAGE else ()), None):
            asked = ""
            try:
                response = self._client.post(url, json=body, headers=self.headers, timeout=timeout)
            except httpx2.ReadTimeout:
                raise NoAnswer(f"no reply came in {self._llm.timeout:g} seconds; --llm-timeout allows more") from None
            except httpx2.HTTPError as error:
                if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout) and not self._reached:
                    raise self._unreachable(error) from None
                cause = f"the connection to the server failed ({self.quote(str(error))})"
            else:
                self._reached = True
                if response.status_code not in _PASSING or _OVERFLOW.search(response.text):
                    self._failures = 0
                    return self._content(response)
                cause, asked = self._describe(response), response.headers.get("retry-after", "")
            if pause is None or self._stopped.wait(_pause(pause, asked)):
                break
        self._failures += 1
        raise NoAnswer(cause)

    def quote(self, text: str) -> str:
        """Some of a server's words, which may repeat the key in full or in part."""
        if self.key:
            text = re.sub(rf"{re.escape(self.key)}|{re.escape(self.key[:6])}[\w*.-]*", "[key]", text)
        return printable(text)[:300]

    def _content(self, response: httpx2.Response) -> Any:
        status = response.status_code
        try:
            answer = response.json()
        except (ValueError, RecursionError):
            answer = None
        if response.is_success and isinstance(answer, dict) and not answer.get("error"):
            return answer
        if status == 413 or _OVERFLOW.search(response.text):
            raise Overflow
        if 300 <= status < 400:
            raise Unavailable(f"{self._llm.url} redirects elsewhere, which is not followed. Give the final address.")
        if status in (401, 402, 403, 404, 405):
            fix = "Check --llm and --llm-model" if status > 403 else f"Check the key in {self._variable}"
            raise Unavailable(f"{self._llm.url} cannot be used: {self._describe(response)}. {fix}.")
        raise Rejected(self._describe(response))

    def _describe(self, response: httpx2.Response) -> str:
        return f"the server answered {response.status_code}: {self.quote(response.text)}"

    def _unreachable(self, error: Exception) -> Unavailable:
        return Unavailable(f"Cannot reach {self._llm.url} ({self.quote(str(error))}). Is the server running?")


def _pause(seconds: float, retry_after: str) -> float:
    """As long as the server asks for; otherwise a little at random, so that parallel requests drift apart."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return min(float(retry_after), _LONGEST_PAUSE)
    return seconds * random.uniform(0.5, 1.0)
