import json
from pathlib import Path

import pytest
import torch
import transformers

import verbale
from verbale import Document
from verbale.recognition.margins import margins

JUDGMENT = Path(__file__).parent / "judgment.txt"


@pytest.fixture(scope="module")
def entities():
    return verbale.Team.of(schema="entities")


def mentions(text, team=None, meta=None, **options):
    (document,) = verbale.extract([Document("d", text, meta or {})], team, **options)
    assert all(text[m.start : m.end] == m.text for m in document.mentions)
    return [(m.type, m.text) for m in document.mentions]


def test_italian_with_the_plain_command(cli, tmp_path):
    text = "😀 Ieri sera Giulia Ferraro, della Barilla, ha versato 20mila euro a Parma, in via Verdi 12."
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "a", "text": text, "meta": {"date": "2024-03-02"}}))
    assert cli("extract", "in.jsonl", "--schema", "entities", "-o", "out.jsonl").returncode == 0
    found = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8"))["mentions"]
    assert [(m["type"], text[m["start"] : m["end"]]) for m in found] == [
        ("DATE", "Ieri sera"),
        ("PER", "Giulia Ferraro"),
        ("ORG", "Barilla"),
        ("MONEY", "20mila euro"),
        ("LOC", "Parma"),
        ("ADDRESS", "via Verdi 12"),
    ]
    assert found[3]["normalised"] == {
        "value": "20000 EUR",
        "origin": "derived",
        "parts": {"amount": "20000", "currency": "EUR"},
    }


def test_english_is_read_to_the_end(entities):
    text = "It rained for most of the week. " * 60 + "Nora Ashby works for Siemens and lives in Leeds."
    assert mentions(text, entities) == [("PER", "Nora Ashby"), ("ORG", "Siemens"), ("LOC", "Leeds")]
    assert mentions("", entities) == mentions(" \n", entities) == []


def test_a_short_line_ends_a_name_and_a_wrapped_one_does_not(entities):
    wrapped = "La riunione di cui parliamo si è chiusa dopo un lungo intervento di Giulia\nFerraro, che ha ringraziato."
    found = mentions(f"Presenti:\nMarco Neri\nAnna Villa\nPaolo Sarti\n\n{wrapped}", entities)
    assert [name for _, name in found] == ["Marco Neri", "Anna Villa", "Paolo Sarti", "Giulia\nFerraro"]


def test_a_participant_outvotes_the_network(entities):
    text = "Domani passo da Messina."
    assert ("LOC", "Messina") in mentions(text, entities)
    assert ("PER", "Messina") in mentions(text, entities, {"names": ["Messina"]})


def test_known_names_in_any_order_and_in_part(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text("PER: {words: [Anna De Luca, Ugo Costa]}\nORG: {words: [Acme]}")
    options = {"recogniser": "none", "rules": rules}
    text = "DE LUCA ANNA, di acme. Poi A. De Luca e Anna andarono sulla Costa, da Luca."
    assert [name for _, name in mentions(text, **options)] == ["DE LUCA ANNA", "acme", "A. De Luca", "Anna"]
    meta = {"participants": ["Nicolò Ferro Idraulico", {"name": "Rosa Neri"}, "+39 333 1234567", "Casa"]}
    chat = "nicolo porta una rosa di ferro a Casa, e l'Idraulico chiama Rosa. Neri no"
    assert [name for _, name in mentions(chat, meta=meta, **options)] == ["nicolo", "Rosa", "Neri"]


def test_companies_by_their_legal_form():
    text = "Condanna Beta S.p.A. e l'Alfa srl, CONTRO ROSSI & FIGLI SNC. Una srl va alla spa."
    assert mentions(text, recogniser="none") == [("ORG", n) for n in ("Beta S.p.A.", "Alfa srl", "ROSSI & FIGLI SNC")]


def test_medicine():
    text = "Non prenda naprossene se soffre di gastrite. Può causare nausea e danni al fegato."
    found = mentions(text, schema="pharma")
    assert {("DRUG", "naprossene"), ("DISEASE", "gastrite"), ("SYMPTOM", "nausea"), ("BODY_PART", "fegato")} <= {*found}


def test_a_judgment_in_a_project(tmp_path):
    verbale.add(project := tmp_path / "project", JUDGMENT, schema="judgment")
    verbale.run(project, embedder="none")

    def rows(query):
        return [tuple(row) for row in verbale.sql(project, query).rows]

    sections = ["header", "claims", "facts", "reasons", "decision", "signatures"]
    assert rows("select type from sections order by start") == [(name,) for name in sections]
    assert rows("select role, text from fillers where role != 'LAW_APPLIED' order by start") == [
        ("COURT", "TRIBUNALE ORDINARIO DI MODENA"),
        ("JUDGE", "Elisa Montorsi"),
        ("PARTY", "GUALDI RENATO"),
        ("COUNSEL", "Paola Ferrarini"),
        ("COUNSEL", "Marco De Luigi"),
        ("PARTY", "EDILNOVA S.R.L."),
        ("COUNSEL", "Chiara Venturelli"),
        ("AMOUNT", "€ 20.000,00"),
    ]
    sums = rows("select value, meta from mentions where type = 'MONEY' order by start")
    assert [(value, json.loads(meta)["section"]) for value, meta in sums] == [
        ("48000 EUR", "claims"),
        ("20000 EUR", "facts"),
        ("20000 EUR", "decision"),
    ]
    assert rows("select text from mentions where text like '%BONDAVALLI%' or text like '%10/05/2022%'") == []


def test_roles_in_a_ruling_of_the_court_of_cassation():
    text = (
        "LA CORTE SUPREMA DI CASSAZIONE\nDott. VERRI Antonio - Presidente -\nsul ricorso proposto da:\n"
        "FERRI GIORGIO, difeso dagli avvocati PAOLO NERI e LUISA GALLI;\n- ricorrente -\navverso la sentenza del\n"
        "Tribunale di Lodi.\nFATTI DI CAUSA\nFerri ha perso.\nP.Q.M.\nRinvia al Tribunale di Lodi."
    )
    (document,) = verbale.extract([Document("d", text)], schema="judgment")
    assert {role: [span.text for (span,) in own] for role, own in document.events[0].roles.items() if own} == {
        "COURT": ["CORTE SUPREMA DI CASSAZIONE"],
        "JUDGE": ["VERRI Antonio"],
        "PARTY": ["FERRI GIORGIO"],
        "COUNSEL": ["PAOLO NERI", "LUISA GALLI"],
    }
    assert [m.meta for m in document.mentions if m.text == "Ferri"] == [{"section": "facts", "role": "PARTY"}]


def test_headers_repeat_at_the_edge_of_a_page():
    pages = [f"Studio Verdi - pag. {n}\nTotale {n}.000 euro\nStudio Verdi\nNota {'abc'[n]}\n{n + 1}" for n in range(3)]
    text = "\f".join(pages)
    assert {text[start:end] for start, end in margins(Document("d", text))} == {
        *(f"Studio Verdi - pag. {n}" for n in range(3)),
        *"123",
    }
    assert margins(Document("d", text.replace("\f", "\n"))) == []


def test_a_token_classifier_can_be_named(tmp_path, small_encoder, monkeypatch):
    """A one-layer model, taught one sentence."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    torch.manual_seed(0)
    tokenizer, tags = transformers.AutoTokenizer.from_pretrained(small_encoder), ["O", "B-person", "I-person", "B-MISC"]
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    model = transformers.BertForTokenClassification(transformers.BertConfig(id2label=dict(enumerate(tags)), **sizes))
    words, wanted = ["Ada", "Quillfeather", "Tom", "speaks", "French", "today"], [1, 2, 1, 0, 3, 0]
    inputs = tokenizer(words, is_split_into_words=True, return_tensors="pt")
    labels = torch.tensor([[0 if word is None else wanted[word] for word in inputs.word_ids()]])
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(30):
        optimiser.zero_grad()
        model(**inputs, labels=labels).loss.backward()
        optimiser.step()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "tagger")
    found = mentions(" ".join(words), recogniser=tmp_path / "tagger")
    assert found == [("PER", "Ada Quillfeather"), ("PER", "Tom"), ("DATE", "today")]
    with pytest.raises(verbale.InputError, match="finds person, MISC, and the schema pharma has none"):
        mentions("a", recogniser=tmp_path / "tagger", schema="pharma")
    with pytest.raises(verbale.ModelError, match="not a token-classification model"):
        mentions("a", recogniser=small_encoder)
