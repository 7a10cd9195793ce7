"""Real servers with a tiny model. They prove the protocol, not accuracy."""

import pytest
from msgspec.structs import replace

import verbale
from verbale import LLM, Document, Schema
from verbale.core.schema import EntityType
from verbale.models.llm import Client, Message, TooLong, Unavailable
from verbale.models.llm.shapes import object_of

SCHEMA = Schema("towns", "en", {"town": EntityType("The name of a town.")})
EXAMPLES = [
    Document(town, f"{who} moved to {town}.", annotation={"town": [town]})
    for who, town in [("Ivo", "York"), ("Zoe", "Hull")]
]
ODD = object_of({"zq": {"type": "string", "enum": ["xylo"]}})


@pytest.fixture(params=["llama_server", "ollama"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["llama_server", "ollama", "anthropic", "transformers"])
def llm(request):
    """llama-server speaks Anthropic's dialect too."""
    if request.param == "transformers":
        return LLM("transformers", "HuggingFaceTB/SmolLM2-135M-Instruct", context=1024, max_tokens=100)
    if request.param == "anthropic":
        return replace(request.getfixturevalue("llama_server"), api="anthropic")
    return request.getfixturevalue(request.param)


def test_extraction_overflow_and_a_cut_off_reply(llm):
    team = verbale.Team.of(schema=SCHEMA, llm=llm, examples=EXAMPLES)
    [document] = verbale.extract(Document("d", "Ada moved to Bath."), team)
    assert [(mention.text, mention.start) for mention in document.mentions] == [("Bath", 13)]
    [client] = team.clients
    assert (client.usage.prompt_tokens > 100, client.usage.reply_tokens > 3) == (True, True)
    with pytest.raises(TooLong, match="does not fit"):
        client.ask([Message("user", "Ada moved to Bath. " * 400)], ODD)
    with pytest.raises(TooLong, match="cut off"):
        Client(replace(llm, max_tokens=2)).ask([Message("user", "Tell a long story.")], ODD)


def test_the_schema_is_enforced_at_the_v1_address_too(server):
    assert Client(replace(server, url=f"{server.url}/v1")).ask([Message("user", "Hello!")], ODD) == {"zq": "xylo"}


def test_a_model_that_ollama_lacks(ollama):
    with pytest.raises(Unavailable, match="--llm-model"):
        Client(replace(ollama, model="absent")).ask([Message("user", "Hello!")], ODD)
