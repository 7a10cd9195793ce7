import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale import Schema
from verbale.core.schema import EntityType, EventType, Role
from verbale.models.llm import TooLong
from verbale.prompting.repair import ReplyReader

read = ReplyReader(Schema("s", events={"theft": EventType({"who": Role(), "place": Role(fillers="one")})}))
EXPECTED = {"who": [["Ada", "25"], ["Ivo"]], "place": [["Lodi"]]}
WHOLE = '{"who": [["Ada", "25"], ["Ivo"]], "place": ["Lodi"]}'


@pytest.mark.parametrize(
    ("reply", "repairs"),
    [
        (WHOLE, ""),
        (WHOLE[:-1], "syntax"),
        (WHOLE[1:-1], "syntax"),
        (f'Here it is:\n```json\n{WHOLE}\n```\nNote: "who": the thieves.', "syntax"),
        (WHOLE.replace('"', "'"), "syntax"),
        ('{"who": [["Ada", 25,], // the first\n["Ivo"], "place": [Lodi]}', "syntax"),
        ('**"who": [["Ada", "25"], ["Ivo"]],**\n**"place":** ["Lodi"]', "syntax"),
        (f"[{WHOLE}]", ""),
        (f'{{"theft": {WHOLE}}}', "keys"),
        ('{"who": [["Ada", "25"]]}\n{"who": [["Ivo"]], "place": ["Lodi"]}', "syntax"),
        ('{"WHO": [["Ada", "25", null], ["Ivo", "N/A"]], "Place": ["Lodi", ""]}', "nulls"),
        ('{"who": [{"name": "Ada", "place": "25"}, {"name": "Ivo"}], "place": {"town": "Lodi"}}', "objects"),
        ('{"who": [[["Ada", "25"], ["Ivo"]]], "place": "Lodi"}', "nesting"),
        ("who: Ada | 25; Ivo\nplace: Lodi", "lines"),
        ("Found:\n**Who**:\n- Ada | 25\n- Ivo\n\n* Place: Lodi\nThat is all.", "lines"),
    ],
)
def test_each_kind_of_fault_is_repaired_and_counted(reply, repairs):
    answer = read(reply)
    assert (answer.strings, answer.repairs, answer.unread) == (EXPECTED, set(repairs.split()), [])


def test_a_missing_key_is_empty_and_an_extra_one_is_rejected():
    answer = read('{"place": ["Lodi"], "car": ["Fiat"]}')
    assert (answer.strings, answer.repairs) == ({"place": [["Lodi"]]}, {"keys"})
    assert [(reject.label, reject.text) for reject in answer.rejects] == [("car", "Fiat")]


def test_quotes_and_brackets_inside_a_value():
    assert read('{"place": ["bar "Da Gino" [sic]", "dell\'Est"]}').strings == {
        "place": [['bar "Da Gino" [sic]', "dell'Est"]]
    }


def test_no_part_of_a_reply_passes_for_the_whole():
    for size in range(1, len(WHOLE) - 1):
        with suppress(ValueError, TooLong):
            assert read(WHOLE[:size]).unread == ["place"], WHOLE[:size]
            assert WHOLE[:size].endswith("]]")


@pytest.mark.parametrize("reply", ["{}", "[]", "There is nothing to extract.", "Il testo non contiene furti."])
def test_nothing_found_is_an_answer(reply):
    assert read(reply).strings == {}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "empty"),
        ("I'm sorry, but I cannot help with that.", "refusal"),
        ("A bicycle was stolen in Lodi.", "not JSON"),
        ("Ada stole a bicycle in Lodi and no one saw her.", "not JSON"),
        ('{"thief": ["Ada"]}', "none of the schema's labels"),
        ("[" * 300_000, "characters long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_answer_does_not_pass_for_nothing_found(reply, cause):
    with pytest.raises(ValueError, match=cause):
        read(reply)


def test_bare_lists():
    names = ReplyReader(Schema("s", entities={"PER": EntityType()}))
    assert names('["Ada", "Ivo"]').strings == {"PER": [["Ada"], ["Ivo"]]}
    assert read('[{"type": "place", "text": "Lodi", "start": 3}]').strings == {"place": [["Lodi"]]}


def test_two_event_types_keep_their_own_values_of_a_shared_role():
    both = ReplyReader(Schema("s", events={name: EventType({"place": Role()}) for name in ("theft", "arrest")}))
    answer = both('{"theft": {"place": ["Lodi"]}, "arrest": {"place": ["Fano"]}}')
    assert answer.strings == {"theft.place": [["Lodi"]], "arrest.place": [["Fano"]]}


STRINGS = st.text(st.sampled_from("ab \"'\\\n[]{}:,/é😀"), max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.lists(STRINGS, min_size=1, max_size=3), max_size=3), st.booleans(), st.sampled_from([None, 2]))
def test_valid_json_is_read_exactly(who, escaped, indent):
    assert read(json.dumps({"who": who, "place": []}, ensure_ascii=escaped, indent=indent)).strings["who"] == who


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(['"who"', "place", *"[]{}:,\"'\n\\ ", "a", "null", "//", "- "]), max_size=25))
def test_any_text_gives_strings_or_a_cause(pieces):
    with suppress(ValueError, TooLong):
        assert all(filler and all(filler) for fillers in read("".join(pieces)).strings.values() for filler in fillers)
