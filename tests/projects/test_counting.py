import csv

import pytest
from click.testing import CliRunner
from newsroom import fill

import verbale
from verbale.cli import main


@pytest.fixture
def statistics(project):
    return fill(project).statistics


def counts(tally):
    return [(group.label, group.count) for group in tally.groups]


def test_each_number_is_that_of_the_records_behind_it(statistics):
    inherited = {field.name for field in statistics.fields("documents")}
    for of in "documents", "mentions", "events", "incidents":
        total = statistics.records(of).total
        for field in (each for each in statistics.fields(of) if of == "documents" or each.name not in inherited):
            for by in [f"{field.name}:{step}" for step in ("year", "day")] if field.kind == "date" else [field.name]:
                tally = statistics.count(of, by=by)
                assert tally.total.count == total > 0
                assert field.several or sum(group.count for group in tally.groups) == total
                for group in tally.groups:
                    assert statistics.records(of, also={tally.by: group.value}, limit=1).total == group.count, by


def test_values_are_grouped_as_people_would(statistics):
    def by(field, of="events", **options):
        return counts(statistics.count(of, by=field, **options))

    assert by("role.OBJ") == [("bike", 2), ("<b>lamp</b>", 1), ("ring", 1), ("van", 1), (None, 1)]
    assert by("role.OBJ", "incidents")[:2] == [("<b>lamp</b>", 1), ("bike", 1)]
    assert by("role.OBJ", where={"role.OBJ": "<B>LAMP</B>"}) == [("<b>lamp</b>", 1), ("bike", 1)]
    assert by("value.tools") == [("van", 2), ("knife", 1), (None, 3)]
    assert by("value.hurt") == [("0", 1), ("2", 1), ("3", 1), (None, 2)]
    assert by("value.when:month") == [("2024-02", 1), ("2024-03", 1), (None, 3)]
    assert by("date") == [("2024-03", 2), ("2024-06", 1), (None, 2)]
    assert by("date", "documents", since="2023", until="2024-03") == [
        ("2023-12-01", 1), ("2024-03-02", 1), ("2024-03-04", 1), (None, 1)
    ]  # fmt: skip
    assert by("modality") == [("happened", 4), ("attempted", 1)]
    assert by("meta.paid", "documents") == [("false", 1), ("true", 1), (None, 4)]
    assert by("entity", "mentions", limit=1) == [("Ivo Lamb", 3)]
    towns = statistics.count("events", by="value.town").groups
    assert [(town.label, town.latitude) for town in towns] == [
        ("Carpi", 44.78), ("Paris", 33.66), ("Paris", 48.85), (None, None)
    ]  # fmt: skip
    assert statistics.count("events", where={"value.town": "Paris", "modality": ["happened"]}).total.count == 1
    [split] = statistics.count("events", by="type", split="modality").groups
    assert [(share.value, share.count) for share in split.shares] == [("happened", 4), ("attempted", 1)]


def test_a_sum_is_unknown_and_not_zero_and_keeps_to_one_currency(statistics):
    hurt = statistics.count("incidents", by="role.OBJ", sum="value.hurt")
    assert {group.label: group.sum for group in hurt.groups} == {
        "<b>lamp</b>": 3, "bike": 3, "ring": None, "van": None, None: 0
    }  # fmt: skip
    assert (hurt.total.sum, hurt.total.known, hurt.total.count) == (3, 2, 4)
    loss = statistics.count("events", sum="value.loss")
    assert (loss.total.sum, loss.total.known, loss.currency, loss.currencies) == (1_000, 2, "EUR", ["EUR", "USD"])
    assert statistics.count("events", sum="value.loss", currency="USD").total.sum == 50


def test_the_commands_and_their_refusals(newsroom, tmp_path):
    newsroom.triage.decide("b", relevant=False)

    def run(command, *arguments):
        return CliRunner().invoke(main, [command, newsroom.name, *map(str, arguments)])

    assert run("count", "events", "--by", "value.town", "--sum", "value.hurt", "-o", tmp_path / "a.csv").exit_code == 0
    rows = list(csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0] == ["value.town", "latitude", "longitude", "events", "sum of value.hurt", "events in the sum"]
    assert rows[1:3] == [["Carpi", "44.78", "10.88", "1", "2", "1"], ["Paris", "33.66", "-95.56", "1", "", "0"]]
    assert "A purse" in run("counted", "events", "--where", "date=").stdout
    assert "role.OBJ" in run("fields", "incidents").stdout
    for options, cause in [
        ({"by": "meta.nothing"}, "no field 'meta.nothing'"),
        ({"sum": "type"}, "cannot be added up"),
        ({"by": "type", "split": "role.OBJ"}, "several values"),
        ({"where": {"value.town": "Carpi @north"}}, "Write a place"),
        ({"since": "March"}, "Write a time"),
    ]:
        with pytest.raises(verbale.InputError, match=cause):
            verbale.count(newsroom, "events", **options)


def test_words_in_roles_are_counted_without_quantities_and_placed_near_the_rest(tmp_path):
    towns = ["Carpi", "Modena", "Sassuolo", "Sassuolo", "Novi Sad", "Francia", "piscina", "Modena", "carpi"]
    labels = ({"OBJ": [["due", "bici"]], "LOC": [town]} for town in towns)
    thefts = [
        verbale.Document(str(n), f"{n}: due bici, {each['LOC'][0]}.", annotation=each) for n, each in enumerate(labels)
    ]
    verbale.add(tmp_path / "project", thefts, schema="theft")
    assert counts(verbale.count(tmp_path / "project", "events", by="role.OBJ")) == [("bici", 9)]
    groups = verbale.count(tmp_path / "project", "events", by="role.LOC", locate=True).groups
    assert [group.label for group in groups if group.latitude is None] == ["Novi Sad", "piscina"]
