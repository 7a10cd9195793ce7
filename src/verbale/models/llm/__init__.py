"""Asking a language model, on a server or in this process, for a reply of a given shape."""

from verbale.models.llm.client import Client, Usage
from verbale.models.llm.exchange import Message, NoAnswer, TooLong, Unavailable
from verbale.models.llm.settings import LLM

__all__ = ["LLM", "Client", "Message", "NoAnswer", "TooLong", "Unavailable", "Usage"]
