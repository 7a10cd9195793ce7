"""Files of triples, as people save them and as Wikidata publishes them. All the data is invented."""

import bz2
import csv
import gzip
import io
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale import InputError
from verbale.core.facts import Fact
from verbale.readers.triples import read_triples

FACTS = [
    Fact("Zoë Hart", "born in", "Leeds, Yorkshire"),
    Fact('"Big" Tom', "height", "1,92"),
    Fact("#1 Fan", "directed_by", "Ada Quill"),
]
ITEM, DIRECT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
LABEL, ABOUT = "<http://www.w3.org/2000/01/rdf-schema#label>", "<http://schema.org/description>"
XSD = "http://www.w3.org/2001/XMLSchema#"


@pytest.fixture
def read(tmp_path):
    def read(*contents, **options):
        paths, problems = [tmp_path / f"facts{number}" for number in range(len(contents))], []
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        read.triples = list(read_triples(paths, problems.append, **options))
        read.problems = [problem.removeprefix(f"{paths[0]}, ") for problem in problems]
        return [triple.fact for triple in read.triples]

    return read


def table(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", "|\t,;")
@pytest.mark.parametrize("top", [[], [("Subject", "Predicate", "Object")], [("My facts",), (), ("head", "r", "tail")]])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tables_as_people_save_them(read, separator, top, encoding):
    assert read(table([*top, *FACTS, ("", "", "")], separator).encode(encoding)) == FACTS
    assert not read.problems
    assert read.triples[0].line == len(top) + 1


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files_are_read_and_cut_ones_refused(read, compress):
    packed = compress(table(FACTS).encode())
    assert read(packed) == FACTS
    with pytest.raises(InputError, match="damaged or cut short"):
        read(packed[:-12])


def test_a_header_says_which_column_is_which(read):
    rows = [("source", "oggetto", "relazione", "subject"), *(("x", *reversed(fact)) for fact in FACTS)]
    assert read(table(rows, ";")) == FACTS
    assert read(table([("film", "property", "what"), *FACTS])) == FACTS


def test_quotes_that_are_not_csvs_belong_to_the_name(read):
    facts = [*FACTS, Fact("Rule", "length", '"12'), Fact("Nail", "length", '2"'), Fact("Pin", "length", "1")]
    assert read("".join("|".join(fact) + "\n" for fact in facts)) == facts


def test_a_quoted_cell_may_run_over_lines(read):
    assert read(table([("a", "b", "c\n\nd"), ("e\nf", "g", "h"), ("i", "j", "k")], ";")) == [
        ("a", "b", "c d"),
        ("e f", "g", "h"),
        ("i", "j", "k"),
    ]
    assert [triple.line for triple in read.triples] == [1, 4, 6]


def test_bad_lines_are_reported_and_the_rest_is_read(read):
    assert len(read("# note\na|b|c\nd|e\nf||g\nh|i|j|k\nl|m|n\no|p|q||\n")) == 3
    assert [problem[:27] for problem in read.problems] == [
        "line 3: it has 2 cells, not",
        "line 4: its relation is emp",
        "line 5: it has 4 cells, not",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no triples"),
        ("Just some prose.\nAnd more.\n", "holds no triples"),
        ('{"subject": "a", "relation": "b", "object": "c"}\n', "holds no triples"),
        ("a,b,c,d\ne,f,g,h\n", "needs a header"),
        ("@prefix ex: <http://example.org/> .\nex:a ex:b ex:c .\n", "Turtle"),
        (bytes(100), "not text"),
    ],
)
def test_other_files_are_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_wikidata_ids_become_unique_labels(read):
    statements = f"""
        <{ITEM}Q1> <{DIRECT}P1> <{ITEM}Q2> .
        <{ITEM}Q3> <{DIRECT}P1> <{ITEM}Q4> .
        <{ITEM}Q5> <{DIRECT}P1> <{ITEM}Q6> .
        <{ITEM}Q1> <{DIRECT}P2> "1951-03-02T00:00:00Z"^^<{XSD}dateTime> .
        <{ITEM}Q1> <{DIRECT}P3> "+1.7"^^<{XSD}decimal> . # metres
        <{ITEM}Q1> <{DIRECT}P4> <https://quill.example/home.html> .
        <{ITEM}Q1> <http://www.wikidata.org/prop/P1> <{ITEM}statement/Q1-a> .
        <https://en.wikipedia.org/wiki/Ada> <http://schema.org/about> <{ITEM}Q1> .
    """
    names = {"Q2": "Bath", "Q3": "Tom", "Q4": "Bath", "Q5": "Tom", "Q6": "home", "P1": "home", "P2": "born"}
    labels = "".join(f'<{ITEM}{id}> {LABEL} "{name}"@en .\n' for id, name in names.items())
    labels += f"""
        <{ITEM}Q1> {LABEL} "Ada Piuma"@it .
        <{ITEM}Q1> {LABEL} "Ada \\"Z\\u00F6e\\"\\tQuill \\uD83D\\uDE00"@en-GB .
        <{ITEM}Q2> {ABOUT} "town"@en .
        <{ITEM}Q4> {ABOUT} "village"@en .
    """
    ada = 'Ada "Zöe" Quill 😀'
    assert read(statements, gzip.compress(labels.encode())) == [
        (ada, "home", "Bath (town)"),
        ("Tom (Q3)", "home", "Bath (village)"),
        ("Tom (Q5)", "home", "home"),
        (ada, "born", "1951-03-02"),
        (ada, "P3", "1.7"),
        (ada, "P4", "https://quill.example/home.html"),
        ("Bath (town)", "description", "town"),
        ("Bath (village)", "description", "village"),
    ]
    assert not read.problems
    assert read(statements, labels, languages=["it"])[0].subject == "Ada Piuma"


def test_ids_with_no_label_are_named_after_themselves(read):
    first = "<http://a.example/Zo%C3%AB_Hart> <http://a.example/terms#knows> _:b1 <http://a.example/graph> .\n"
    second = "_:b1 <http://a.example/terms#knows> <http://a.example/Ivo>.\n"
    one, other = read(first, second)
    assert (one.subject, one.relation, other.object) == ("Zoë Hart", "knows", "Ivo")
    assert one.object != other.subject


def test_bad_statements_are_reported(read):
    endings = ['"ok" .', '"open .', '"no stop"', '"\\q" .', '"\\uD83D" .', "<a b> .", '"" .', '"fine" .']
    assert len(read("".join(f"<urn:a> <urn:b> {ending}\n" for ending in endings))) == 2
    causes = ["not closed", "full stop", "\\q is not an escape", "half of a character", "no spaces", "empty"]
    for number, (problem, cause) in enumerate(zip(read.problems, causes, strict=True), 2):
        assert problem.startswith(f"line {number}: ") and cause in problem


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.builds(Fact, *[st.text('a<>\\n\n. "é')] * 3))
def test_a_facts_text_gives_the_fact_back(fact):
    assert Fact.parse(f" {fact.text} <more> .") == fact
    assert "\n" not in fact.text
    assert fact.inverted().inverted() == fact.inverted().stated() == fact
