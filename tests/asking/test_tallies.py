"""Counts and superlatives over a project's own events and chats, and its own facts."""

from newsroom import fill

import verbale

COUNTED = {
    "How many thefts were there?": ["4"],
    "how many reports of thefts?": ["5"],
    "How many thefts in Carpi in 2024?": ["1"],
    "Quanti incidenti a Paris?": ["2"],
    "How many thefts in Carpi before 2024?": ["0"],
    "How many thefts of bikes?": ["1"],
    "Were there thefts in Carpi in 2024?": ["yes"],
    "Which town has the most incidents?": ["Paris"],
    "Were there more thefts in Carpi or in Paris?": ["Paris"],
    "How many people were hurt in thefts in Carpi?": ["3"],
    "How many thefts per town?": ["Paris: 2", "Carpi: 1"],
    "What was the total loss of the thefts?": ["1000 EUR", "50 USD"],
    "Which theft had the highest loss?": [],
    "List the thefts in Paris": ["A ring in France", "A van in Texas"],
    "How many documents mention Ada Quill?": ["2"],
    "How many thefts in Atlantis?": [],
    "How many thefts in Carpi at night?": [],
    "How many thefts were not in Carpi?": [],
    "How many thefts in Carpi and Paris?": [],
    "How many thefts in Carpi in 2023 or 2024?": [],
}
DUMP = """Chat #;Participants;From;Timestamp;Body
1;"+393330000001 Anna Neri;+393330000002 Ugo Riva";+393330000001 Anna Neri;2024-03-01 10:00;Hai visto Eva?
1;"+393330000001 Anna Neri;+393330000002 Ugo Riva";+393330000002 Ugo Riva;2024-03-01 10:05;Porto io il furgone
1;"+393330000001 Anna Neri;+393330000002 Ugo Riva";+393330000001 Anna Neri;2024-05-02 08:00;Le chiavi sono qui
2;"+393330000001 Anna Neri;+393330000003 Eva Riva";+393330000001 Anna Neri;2024-04-01 09:00;Perde olio
"""
WRITTEN = {
    "Who did Anna write to most?": ["Ugo Riva"],
    "A chi ha scritto di più Anna?": ["Ugo Riva"],
    "Who wrote to Anna?": ["Ugo Riva"],
    "Who wrote the most messages?": ["Anna Neri"],
    "How many messages did Anna send to Ugo in March 2024?": ["1"],
    "Quanti messaggi ha ricevuto Ugo?": ["2"],
    "Who wrote more, Anna or Ugo?": ["Anna Neri"],
    "Did Eva write to Anna?": ["no"],
    "How many messages did Riva send?": [],
}


def test_counts_use_every_part_of_the_question_or_give_no_answer(project):
    answers = {answer.question: answer for answer in verbale.ask_each(fill(project), COUNTED)}
    assert {question: answer.answers for question, answer in answers.items()} == COUNTED
    answer = answers["How many thefts in Carpi in 2024?"]
    assert verbale.sql(project, answer.query).rows == answer.rows == [[1]]
    assert [(each.document, each.quote) for each in answer.evidence] == [("a", "Carpi"), ("b", "Carpi")]
    assert "1 of all the thefts" in answer.reason
    assert "night" in answers["How many thefts in Carpi at night?"].reason
    assert verbale.ask(project, "How many thefts?", search="ring van").answers == ["2"]


def test_who_wrote_to_whom(project, tmp_path):
    (tmp_path / "dump.csv").write_text(DUMP)
    verbale.add(project, tmp_path / "dump.csv")
    assert {answer.question: answer.answers for answer in verbale.ask_each(project, WRITTEN)} == WRITTEN


def test_own_facts_point_at_spans_and_follow_corrections_and_erasure(newsroom):
    answer = verbale.ask(newsroom, "What is the town of shop?")
    (evidence,) = answer.evidence
    text = newsroom.documents.get(evidence.document).document.text
    assert (answer.method, answer.answers, text[evidence.start : evidence.end]) == ("facts", ["Carpi"], "Carpi")
    newsroom.incidents.overrule("shop", "town", "Modena", version=newsroom.incidents.get("shop").version)
    entered = verbale.Evidence("shop | town | Modena", "shop", "town", "Modena")
    assert verbale.ask(newsroom, "What is the town of shop?").evidence == [entered]
    assert verbale.ask(newsroom, "How many thefts in Modena?").answers == ["1"]

    question = "What is Ada Quill mentioned in?"
    assert verbale.ask(newsroom, question).answers == ["The toll rises", "A ring in France"]
    assert verbale.ask(newsroom, question, document="c").answers == ["A ring in France"]
    newsroom.erase.documents(["b"])
    assert verbale.ask(newsroom, question).answers == ["A ring in France"]
