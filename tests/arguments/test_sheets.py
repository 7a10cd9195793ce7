import random

import pytest

from verbale import Document, Event, Span
from verbale.arguments.questions import Question
from verbale.arguments.sheets import Sheets
from verbale.arguments.topic import sentences
from verbale.core.schema import EventType, Role
from verbale.core.text import is_boundary

PIECES = [
    "Ada",
    "stole",
    "caffè",
    "e\u0301",
    "👩‍👩‍👧",
    "東京",
    "2.500",
    ".",
    ". ",
    " ",
    " ",
    " ",
    "\n",
    "\r\n",
    "</s>",
    "x" * 90,
]


@pytest.mark.parametrize("seed", range(12))
def test_sheets_fit_the_window_and_show_every_token(role_model, seed):
    rng = random.Random(seed)
    before, after, source = ("".join(rng.choices(PIECES, k=rng.choice([0, 5, 1500]))) for _ in range(3))
    report = Document("r", f"{before} stole {after}")
    trigger = rng.choice([None, Span("stole", len(before) + 1, len(before) + 6)])
    roles = {
        f"role_{n} " * rng.randint(1, 9): Role("long " * rng.randint(0, 99)) for n in range(rng.choice([1, 8, 19]))
    }
    layout = role_model.manifest.layout
    sheets = Sheets(Question(report, Event("Theft", trigger=trigger), EventType(roles)), role_model.tokenizer, layout)
    prompts = list(sheets.prompts(list(roles)))
    assert sorted(role for _, slots in prompts for role in slots) == sorted(roles)
    prompt, slots = prompts[0]
    for text, seen in ((sheets.report, sheets.cue), (sheets.text(source), range(0))):
        passages = list(text.passages(sheets.room(prompt), text.relevance, seen))
        assert {*seen, *(token for passage in passages for token in passage)} == set(range(len(text.tokens)))
        for passage in passages:
            sheet = sheets.sheet(prompt, slots, text, passage)
            assert len(sheet.ids) <= layout.window + 2
            offsets = {*sheet.passage.starts.tolist(), *sheet.passage.ends.tolist()}
            assert all(is_boundary(text.text, at) for at in offsets)
    assert "".join("".join(source[a:b] for a, b in sentences(source)).split()) == "".join(source.split())
