"""Replies out of the answers of servers and of their batch jobs."""

from typing import Any

from verbale.models.llm.exchange import NoAnswer, Reply


def openai_reply(answer: dict[str, Any]) -> Reply:
    choice, usage = answer["choices"][0], answer.get("usage") or {}
    message, reason = choice["message"], choice.get("finish_reason")
    text = message.get("refusal") or message.get("content") or ""
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    reason = "refusal" if message.get("refusal") or reason == "content_filter" else reason
    return reply_of(text, reason, usage.get("prompt_tokens"), usage.get("completion_tokens"))


def anthropic_reply(answer: dict[str, Any]) -> Reply:
    text = "".join(block["text"] for block in answer["content"] if block["type"] == "text")
    usage = answer.get("usage") or {}
    read = sum(usage.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_read_", "cache_creation_"))
    return reply_of(text, answer.get("stop_reason"), read, usage.get("output_tokens"))


def reply_of(text: str, reason: str | None, read: int | None = None, written: int | None = None) -> Reply:
    reply = Reply(text.encode(errors="replace").decode(), "stop", int(read or 0), int(written or 0))
    if reason in ("length", "max_tokens", "model_length", "model_context_window_exceeded"):
        reply.ending = "length"
    elif reason == "refusal":
        reply.ending = "refusal"
    elif reason not in (None, "stop", "end_turn", "stop_sequence", "eos", "eos_token"):
        raise NoAnswer(f"the model stopped before the end ({str(reason)[:40]!r})")
    return reply
