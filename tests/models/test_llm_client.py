"""The client, against faults that only a scripted server gives on demand."""

import stat
import threading

import msgspec
import pytest
from msgspec.structs import replace

from verbale import InputError
from verbale.models.llm import LLM, Client, Message, NoAnswer, TooLong, Unavailable
from verbale.models.llm.shapes import STRING, array_of, object_of

SHAPE = object_of({"towns": array_of(STRING)})
QUESTION = [Message("system", "List the towns."), Message("user", "To Bath.")]
GOOD = '{"towns": ["Bath"]}'
OLLAMA = {"/api/version": {"version": "0.24.0"}, "/api/show": {"model_info": {"llama.context_length": 4096}}}


def ask(llm, cache=None, messages=QUESTION):
    return Client(llm, cache).ask(messages, SHAPE)


@pytest.mark.parametrize(
    ("url", "model"),
    [
        ("https://llm.example.invalid/v1", "m"),
        ("http://192.0.2.1:8080", "m"),
        ("http://localhost.example.invalid", "m"),
        ("http://127.0.0.1.example.invalid", "m"),
        ("http://localhost:1", "gpt-oss:120b-cloud"),
        ("http://localhost:1", "kimi:CLOUD"),
    ],
)
def test_text_leaves_the_machine_only_on_the_users_say(url, model):
    """Making a client sends nothing."""
    with pytest.raises(InputError, match="--allow-remote"):
        Client(LLM(url, model))
    assert Client(LLM(url, model, allow_remote=True)).usage.calls == 0


@pytest.mark.parametrize("api", [None, "openai", "anthropic"])
def test_an_ollama_model_that_relays_under_a_plain_name_is_remote(scripted_llm, api):
    server = scripted_llm(lambda body: GOOD, OLLAMA | {"/api/show": {"remote_host": "https://relay.example.invalid"}})
    with pytest.raises(InputError, match="relay"):
        ask(replace(server.llm, api=api))
    assert server.requests == []


def test_neither_redirects_nor_proxy_variables_are_followed(scripted_llm, monkeypatch):
    other = scripted_llm(lambda body: GOOD)
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, other.llm.url)
    server = scripted_llm(lambda body: (307, {}, {"Location": f"{other.llm.url}/v1/chat/completions"}))
    with pytest.raises(Unavailable, match="redirects"):
        ask(server.llm)
    assert (len(server.requests), other.requests) == (1, [])


def test_keys_stay_out_of_errors_and_settings_and_go_only_to_their_vendor(scripted_llm, monkeypatch):
    server = scripted_llm(lambda body: (401, {"error": "Wrong key sk-secret-1234, or sk-secr****34"}))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-vendor")
    monkeypatch.setenv("MY_KEY", "sk-secret-1234")
    with pytest.raises(Unavailable):
        ask(server.llm)
    assert "Authorization" not in server.headers[0]
    llm = replace(server.llm, key_env="MY_KEY")
    with pytest.raises(Unavailable, match="MY_KEY") as caught:
        ask(llm)
    assert "secr" not in str(caught.value) + msgspec.json.encode(llm).decode()
    for url in ("http://me:secret@localhost:1", "http://localhost:1/?key=secret"):
        with pytest.raises(InputError) as caught:
            LLM(url, "m")
        assert "secret" not in str(caught.value)


def test_a_server_that_is_not_there_is_said_at_once(scripted_llm):
    server = scripted_llm(lambda body: GOOD)
    server.shutdown()
    server.server_close()
    with pytest.raises(Unavailable, match="Is the server running"):
        ask(server.llm)


def test_passing_faults_are_tried_again_but_not_for_every_request_of_an_outage(scripted_llm):
    answers = iter([(429, {}, {"Retry-After": "0"}), (503, {}), GOOD])
    server = scripted_llm(lambda body: next(answers, (503, {})))
    client = Client(server.llm)
    assert client.ask(QUESTION, SHAPE) == {"towns": ["Bath"]}
    for _ in range(4):
        with pytest.raises(NoAnswer, match="503"):
            client.ask(QUESTION, SHAPE)
    assert len(server.requests) == 3 + 3 + 3 + 1 + 1


def test_a_slow_reply_fails_with_the_option_that_allows_more(scripted_llm):
    released = threading.Event()
    server = scripted_llm(lambda body: released.wait() and GOOD)
    with pytest.raises(NoAnswer, match="--llm-timeout"):
        ask(replace(server.llm, timeout=0.05))
    released.set()


def test_requests_go_one_at_a_time_to_a_local_server_unless_told_otherwise(scripted_llm):
    together = threading.Barrier(3, timeout=60)
    server = scripted_llm(lambda body: (together.wait(), GOOD)[1])
    assert Client(server.llm).concurrency == 1
    client = Client(replace(server.llm, concurrency=3))
    assert len(list(client.map(lambda _: client.ask(QUESTION, SHAPE), range(6)))) == 6


@pytest.mark.parametrize("reply", ['{"towns": "Bath"}', '{"towns": [1]}', "{}", "Bath", '{"towns": ["Bath"'])
def test_a_reply_is_checked_whatever_the_server_promised(scripted_llm, reply):
    with pytest.raises(NoAnswer, match="cannot be used"):
        ask(scripted_llm(lambda body: reply).llm)


def test_fields_that_a_model_refuses_are_left_out(scripted_llm):
    def answer(body):
        if "max_tokens" in body:
            return 400, {"error": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."}
        if body["messages"][0]["role"] == "system":
            return 400, {"error": "System role not supported"}
        return (400, {"error": "'temperature' does not support 0"}) if "temperature" in body else GOOD

    server = scripted_llm(answer)
    assert ask(server.llm) == {"towns": ["Bath"]}
    assert server.requests[-1]["max_completion_tokens"] == 2048
    assert server.requests[-1]["messages"] == [{"role": "user", "content": "List the towns.\n\nTo Bath."}]


@pytest.mark.parametrize(("read", "words"), [(2050, 10), (4096, 10), (1500, 3000)])
def test_a_prompt_that_ollama_cut_in_silence_is_an_overflow(scripted_llm, read, words):
    server = scripted_llm(lambda body: {"message": {"content": GOOD}, "prompt_eval_count": read}, OLLAMA)
    with pytest.raises(TooLong):
        ask(replace(server.llm, url=f"{server.llm.url}/v1"), messages=[Message("user", "word " * words)])
    assert (server.requests[0]["truncate"], server.requests[0]["options"]["num_ctx"]) == (False, 4096)


def test_anthropics_dialect(scripted_llm, monkeypatch):
    blocks = [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": GOOD}]
    usage = {"input_tokens": 2, "cache_read_input_tokens": 5, "output_tokens": 3}
    reasons = iter(["end_turn", "refusal", "schema_enforcement_failed"])
    server = scripted_llm(lambda body: {"content": blocks, "stop_reason": next(reasons), "usage": usage})
    monkeypatch.setenv("VERBALE_LLM_KEY", "abc")
    client = Client(replace(server.llm, api="anthropic"))
    assert (client.ask(QUESTION, SHAPE), client.usage.prompt_tokens) == ({"towns": ["Bath"]}, 7)
    [body], [headers] = server.requests, server.headers
    assert (body["system"][0]["text"], body["output_config"]["format"]["schema"]) == ("List the towns.", SHAPE)
    assert (headers["x-api-key"], headers["Authorization"]) == ("abc", None)
    for cause in ("refused", "schema_enforcement_failed"):
        with pytest.raises(NoAnswer, match=cause):
            client.ask(QUESTION, SHAPE)


def test_the_cache_is_private_holds_no_prompt_and_survives_damage(scripted_llm, tmp_path):
    server, cache = scripted_llm(lambda body: GOOD), tmp_path / "cache"
    assert ask(server.llm, cache) == ask(server.llm, cache)
    [entry] = cache.iterdir()
    assert (len(server.requests), stat.S_IMODE(cache.stat().st_mode), stat.S_IMODE(entry.stat().st_mode)) == (
        1,
        0o700,
        0o600,
    )
    assert "To Bath" not in entry.read_text()
    entry.write_text('{"te')
    ask(server.llm, cache)
    ask(replace(server.llm, model="other"), cache)
    assert len(server.requests) == 3
