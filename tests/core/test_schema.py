import pytest

from verbale import SchemaError, load_schema
from verbale.core.schema_file import dump_schema


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_schema(tmp_path / "mine.yaml")

    return load


def test_conventions_are_checked(tmp_path):
    (tmp_path / "s.yaml").write_text("events:\n  e:\n    roles:\n      who: {quantity: split, group: gang}\n")
    with pytest.raises(SchemaError, match=r"(?s)`group` of role who must name another.*`apart` or `within`"):
        load_schema(tmp_path / "s.yaml")


def test_theft_has_the_seven_roles():
    labels = load_schema("theft").labels()
    assert list(labels) == ["AUT", "AUTG", "VIC", "VICG", "PAR", "LOC", "OBJ"]
    assert [name for name, label in labels.items() if label.grouped] == ["AUT", "VIC", "OBJ"]


def test_all_mistakes_are_reported_at_once_with_their_lines(load):
    text = "events:\n  theft:\n    roles:\n      AUT: {filers: one}\n      LOC: {fillers: two}\n      loc:\n  fire:\n"
    with pytest.raises(SchemaError) as raised:
        load(text)
    assert raised.value.problems == [
        "line 4: role AUT has the unknown key `filers`; did you mean `fillers`?",
        "line 5: `fillers` of role LOC must be `one` or `many`, not `two`",
        "line 6: `loc` is given twice in `roles` of event theft",
        "line 7: event fire needs at least one role under `roles`, or a value under `values`",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_short_forms_and_words_that_yaml_takes_for_booleans(load, encoding):
    schema = load("Entities: [NO, città]\r\nevents:\r\n  sale:\r\n    roles:\r\n      on: Quando\r\n", encoding)
    assert (schema.name, list(schema.labels())) == ("mine", ["NO", "città", "on"])
    assert schema.events["sale"].roles["on"].definition == "Quando"


def test_a_role_name_used_twice_is_headed_by_its_event(load):
    schema = load("entities: [LOC]\nevents:\n  theft: {roles: [LOC, OBJ]}")
    assert list(schema.labels()) == ["LOC", "theft.LOC", "OBJ"]
    assert [schema.heading(name) for name in ("loc", "THEFT.loc", "theft.obj", "x")] == [
        "LOC",
        "theft.LOC",
        "OBJ",
        None,
    ]


def test_a_dumped_schema_loads_unchanged(load):
    assert load(dump_schema(load_schema("theft"))) == load_schema("theft")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "needs `events`"), ("a: [", "not valid YAML"), ("[" * 5000, "not valid YAML"), ("#" * 2**20, "larger than")],
    ids=["empty", "broken", "deep", "large"],
)
def test_unusable_files(load, text, cause):
    with pytest.raises(SchemaError, match=cause):
        load(text)


def test_an_unknown_name_lists_the_built_in_schemas():
    with pytest.raises(SchemaError, match=r"built-in schema \(entities, incident, judgment, pharma, theft\)"):
        load_schema("thef")


def test_variables_are_read_and_written(load):
    schema = load(
        "events:\n  fire:\n    per_document: many\n    values:\n      day: date\n"
        "      cause: {type: category, several: yes, pick: most specific, categories: [arson, a/c fault]}\n"
    )
    values = schema.events["fire"].values
    assert (values["day"].type, values["cause"].several, values["cause"].pick) == ("date", True, "most_specific")
    assert load(dump_schema(schema)) == schema


@pytest.mark.parametrize(
    ("variable", "problem"),
    [
        ("n: number", "the type of value n must be `category` or"),
        ("n: category", "value n needs `categories`"),
        ("n: {type: text, pick: highest}", "value n can pick the `highest` only"),
        ("n: {type: date, level: town}", "only with `type: place`"),
        ("n: {role: who}", "`role` of value n must name a role"),
        ("modality: text", "needs another name"),
    ],
)
def test_mistakes_in_variables(load, variable, problem):
    with pytest.raises(SchemaError, match=problem):
        load(f"events:\n  fire:\n    values:\n      {variable}\n")
