"""Questions over two invented graphs, with the real sentence encoder."""

import random

import numpy as np
import pytest

from verbale.api.embedding import load_embedder
from verbale.core.words import words_of
from verbale.knowledge.graph import Graph, Step
from verbale.knowledge.questions.learning import Learner
from verbale.knowledge.questions.lessons import Lessons
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.names import Question
from verbale.knowledge.questions.periods import find_period
from verbale.knowledge.questions.reasoning import Reasoner
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.table import FactTable, hashes
from verbale.knowledge.walks import Path, Walk

STAFF = [
    ("Ada Quill", "Northwind", "Leeds", "1980", ""),
    ("Tom Verrin", "Northwind", "York", "1991", "Ada Quill"),
    ("Nora Ashby", "Northwind", "Leeds", "1975", "Ada Quill"),
    ("Ivo Lamb", "Globex", "Bath", "1988", "Tom Verrin"),
    ("Zoë Hart", "Globex", "Leeds", "1999", ""),
    ("Omar Pike", "Initech", "Hull", "1969", ""),
]
FIRMS = [("Northwind", "Leeds", "1950", "120"), ("Globex", "Bath", "2004", "900"), ("Initech", "Leeds", "1987", "45")]


def facts_in(staff, firms, married):
    rows = [
        (row[0], *pair)
        for names, rows in ((staff, STAFF), (firms, FIRMS))
        for row in rows
        for pair in zip(names, row[1:], strict=True)
    ]
    return [(*row, line) for line, row in enumerate([*rows, ("Ada Quill", married, "Omar Pike")], 1) if row[2]]


ENGLISH = facts_in(
    ("works_for", "born_in", "birthYear", "reports_to"), ("based in", "founded", "revenue"), "married_to"
)
ITALIAN = facts_in(
    ("lavora_per", "luogo_di_nascita", "anno_di_nascita", "diretto_da"), ("sede", "fondazione", "fatturato"), "coniuge"
)
LIKENESS = Likeness(load_embedder)


def reasoner(facts, pairs=()):
    relations = Relations(Graph([FactTable.of(facts)]), LIKENESS)
    learner = Learner(relations)
    assert all(learner.add(question, answers) for question, answers in pairs)
    return Reasoner(relations, Lessons(learner.lessons(), relations.graph.sizes))


def answers(reasoner, question):
    finding = reasoner.answer(Question(question))
    return "; ".join(sorted(finding.answers)) if finding else ""


IN_ENGLISH = {
    "Who does Ivo Lamb work for?": "Globex",
    "where does ivo lamb work": "Globex",
    "WHO WORKS FOR GLOBEX?": "Ivo Lamb; Zoë Hart",
    "Where was Zoe Hart born?": "Leeds",
    "When was Zoë Hart born?": "1999",
    "Who reports to Tom Verrin?": "Ivo Lamb",
    "Who does Tom Verrin report to?": "Ada Quill",
    "Who is Omar Pike's wife?": "Ada Quill",
    "Which companies are based in Leeds?": "Initech; Northwind",
    "Where is the company that Ivo Lamb works for based?": "Bath",
    "Who works for the same company as Ivo Lamb?": "Zoë Hart",
    "When was the company that the wife of Omar Pike works for founded?": "1950",
    "How many people work for Northwind?": "3",
    "How many people born in Leeds work for Northwind?": "2",
    "How many companies were founded before 2000?": "2",
    "Which company has the highest revenue?": "Globex",
    "Who is the youngest person that works for Northwind?": "Tom Verrin",
    "Which was founded first, Globex or Initech?": "Initech",
    "Is Ada Quill older than Nora Ashby?": "no",
    "Which company do most people work for?": "Northwind",
    "Does Ivo Lamb work for Globex?": "yes",
    "Does Ivo Lamb work for Northwind?": "no",
    "Does Ada Quill report to Tom Verrin?": "no",
    "Who reports to Ivo Lamb?": "",
    "Who works for Umbrella?": "",
    "Who works for Globex Holdings?": "",
    "What is the salary of Ivo Lamb?": "",
    "When did Ada Quill die?": "",
    "Who does not work for Globex?": "",
    "How many women work for Northwind?": "",
    "How many people work for Northwind at night?": "",
    "How many people work for Globex or Northwind?": "",
}
IN_ITALIAN = {
    "Per chi lavora Ivo Lamb?": "Globex",
    "Chi lavora per la Globex?": "Ivo Lamb; Zoë Hart",
    "Dove è nata Zoë Hart?": "Leeds",
    "In che anno è nato Ivo Lamb?": "1988",
    "Chi è diretto da Tom Verrin?": "Ivo Lamb",
    "Da chi è diretto Tom Verrin?": "Ada Quill",
    "Chi è la moglie di Omar Pike?": "Ada Quill",
    "Quando è stata fondata Initech?": "1987",
    "Dove ha sede l'azienda per cui lavora Ivo Lamb?": "Bath",
    "Quante persone lavorano per Northwind?": "3",
    "Quale azienda ha il fatturato più alto?": "Globex",
    "Ivo Lamb lavora per Globex?": "yes",
    "Qual è lo stipendio di Ivo Lamb?": "",
    "Chi non lavora per Globex?": "",
}


@pytest.mark.parametrize(("facts", "expected"), [(ENGLISH, IN_ENGLISH), (ITALIAN, IN_ITALIAN)], ids=["en", "it"])
def test_questions_with_no_lessons(facts, expected):
    graph = reasoner(facts)
    assert {question: answers(graph, question) for question in expected} == expected


def test_a_small_word_counts_where_it_names_a_relation():
    graph = reasoner([*ENGLISH, ("Ivo Lamb", "knows", "Omar Pike", 99)])
    assert answers(graph, "Who does Ivo Lamb know?") == "Omar Pike"
    assert answers(graph, "Do you know who Ivo Lamb works for?") == "Globex"


def test_a_lesson_teaches_words_that_no_relation_has():
    assert answers(reasoner(ENGLISH), "Who pays Omar Pike?") == ""
    taught = reasoner(ENGLISH, [("Who pays Ivo Lamb?", ["globex"]), ("who pays Ada Quill", ["Northwind"])])
    assert answers(taught, "Who pays Omar Pike?") == "Initech"
    assert answers(taught, "When was the company that pays Omar Pike founded?") == "1987"
    assert answers(taught, "Who feeds Omar Pike?") == ""


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("in 2020", ("2020", "2021")),
        ("nel dicembre del 2020", ("2020-12", "2020-13")),
        ("on March 3rd, 2021", ("2021-03-03", "2021-03-04")),
        ("prima del 2 maggio 2019", (None, "2019-05-02")),
        ("after 2020-03", ("2020-04", None)),
        ("dal 2018 al 2020", ("2018", "2021")),
    ],
)
def test_periods(text, period):
    assert find_period(("thefts", *words_of(text)))[0] == period


def test_walks_agree_with_a_plain_search_and_cite_real_lines():
    rng = random.Random(0)
    for _ in range(60):
        facts = [(f"n{rng.randrange(9)}", rng.choice("rs"), f"n{rng.randrange(9)}", line) for line in range(30)]
        graph = Graph([FactTable.from_bytes(FactTable.of(part).to_bytes()) for part in (facts[:20], facts[10:], [])])
        assert len(graph) == len({fact[:3] for fact in facts})
        steps = [Step(rng.choice("rs"), rng.random() < 0.5) for _ in range(rng.randint(1, 3))]
        reached = [{"n0"}]
        for at, step in enumerate(steps):
            pairs = [(o, s) if step.inverse else (s, o) for s, r, o, _ in facts if r == step.relation]
            ends = {target for source, target in pairs if source in reached[-1]}
            reached.append(ends - reached[-2] if at and step == steps[at - 1].back else ends)
        walk = Walk(graph, np.array(hashes(["n0"])), Path(tuple(steps)))
        assert set(graph.names(walk.ends)) == reached[-1]
        for end, chain in zip(graph.names(walk.ends), walk.chains(walk.ends), strict=True):
            assert all(facts[each.origin][:3] == each.fact for each in chain)
            assert "n0" in chain[0].fact and end in chain[-1].fact
