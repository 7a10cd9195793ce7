"""The invented sample that `verbale demo` trains on and extracts from."""

from pathlib import Path

SCHEMA = Path(__file__).with_name("schema.yaml")
EXAMPLES = Path(__file__).with_name("examples.jsonl")
ARTICLES = Path(__file__).with_name("articles.jsonl")
CHAT = Path(__file__).with_name("chat-inventata.txt")
SMALL_TALK = Path(__file__).with_name("small-talk.jsonl")  # further examples, of messages with no theft
