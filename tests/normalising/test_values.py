from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale import Document, Section
from verbale.normalising import FINDERS, Values

WEDNESDAY = "2024-03-06"
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def found(kind, text, **meta):
    return [(text[a:b], value and value.value) for a, b, value in Values(Document("d", text, meta)).all(kind)]


def only(kind, text, **meta):
    ((_, _, value),) = Values(Document("d", text, meta)).all(kind)
    return value


@pytest.mark.parametrize(
    ("text", "phrase", "value"),
    [
        ("È successo ieri sera.", "ieri sera", "2024-03-05T18:00/2024-03-05T23:59"),
        ("Lunedì scorso pioveva", "Lunedì scorso", "2024-03-04"),
        ("lo scorso mercoledi' pioveva", "scorso mercoledi'", "2024-02-28"),
        ("mercoledi\u0300 prossimo", "mercoledi\u0300 prossimo", "2024-03-13"),
        ("l’altro ieri", "l’altro ieri", "2024-03-04"),
        ("dopodomani mattina", "dopodomani mattina", "2024-03-08T06:00/2024-03-08T11:59"),
        ("Il furto è avvenuto sabato notte.", "sabato notte", "2024-03-02T22:00/2024-03-03T05:59"),
        ("Il processo inizierà venerdì.", "venerdì", "2024-03-08"),
        ("È stato rinviato a lunedì.", "lunedì", "2024-03-11"),
        ("Lunedì furto in centro", "Lunedì", None),
        ("Ha chiuso ogni lunedì", "lunedì", None),
        ("Stanotte hanno rubato una bici.", "Stanotte", "2024-03-05T22:00/2024-03-06T05:59"),
        ("la scorsa notte", "scorsa notte", "2024-03-05T22:00/2024-03-06T05:59"),
        ("stamattina", "stamattina", "2024-03-06T06:00/2024-03-06T11:59"),
        ("ieri sera alle 9", "ieri sera", "2024-03-05T21:00/2024-03-05T21:59"),
        ("ieri alle 21:30", "ieri", "2024-03-05T21:30"),
        ("domani alle 8", "domani", "2024-03-07"),
        ("due giorni fa", "due giorni fa", "2024-03-04"),
        ("pochi giorni fa", "pochi giorni fa", None),
        ("due ore fa", "due ore fa", None),
        ("tra 3 settimane", "tra 3 settimane", "2024-03-25/2024-03-31"),
        ("il mese scorso", "mese scorso", "2024-02"),
        ("quest'anno", "quest'anno", "2024"),
        ("il 1° dicembre 1999", "1° dicembre 1999", "1999-12-01"),
        ("martedì 12 marzo\n2019", "martedì 12 marzo\n2019", "2019-03-12"),
        ("il 28 dicembre", "28 dicembre", "2023-12-28"),
        ("il 10 marzo scorso", "10 marzo scorso", "2023-03-10"),
        ("dal 3 al 5 aprile 2020", "3 al 5 aprile 2020", "2020-04-03/2020-04-05"),
        ("a gennaio", "gennaio", "2024-01"),
        ("nel 1998", "1998", "1998"),
        ("è nato il 03/04/61 a Carpi", "03/04/61", "1961-04-03"),
        ("la lettera del 3.4.2019 è qui", "3.4.2019", "2019-04-03"),
        ("on March 5th, 2021 at 3 pm", "March 5th, 2021", "2021-03-05T15:00/2021-03-05T15:59"),
        ("it was sent on 03/04/2021", "03/04/2021", None),
        ("it was sent on 03/24/2021", "03/24/2021", "2021-03-24"),
        ("2021-03-04", "2021-03-04", "2021-03-04"),
        ("last night", "last night", "2024-03-05T18:00/2024-03-06T05:59"),
        ("He was arrested on Monday.", "Monday", "2024-03-04"),
        ("two weeks ago", "two weeks ago", "2024-02-19/2024-02-25"),
        ("next weekend", "next weekend", "2024-03-16/2024-03-17"),
    ],
)
def test_dates(text, phrase, value):
    assert found("DATE", text, date=WEDNESDAY) == [(phrase, value)]


@pytest.mark.parametrize("meta", [{}, {"date": "2024-03"}, {"date": "soon"}, {"date": None}, {"date": 7}])
def test_no_guess_without_a_reference(meta):
    assert found("DATE", "ieri sera, il 12 marzo e il 4 maggio 2020", **meta) == [
        ("ieri sera", None),
        ("12 marzo", None),
        ("4 maggio 2020", "2020-05-04"),
    ]


def test_a_date_has_its_precision_and_evidence():
    value = only("DATE", "ieri alle ore 10.15", date=WEDNESDAY)
    assert value.parts == {"start": "2024-03-05T10:15", "end": "2024-03-05T10:15", "precision": "minute"}
    assert (value.origin, value.reference, value.evidence[0].text) == ("derived", WEDNESDAY, "alle ore 10.15")
    assert only("DATE", "5 marzo 2020", date=WEDNESDAY).reference is None
    assert only("DATE", "20 minuti fa", date=WEDNESDAY, time="00:10:00").value == "2024-03-05T23:50"


def test_a_sentence_about_another_year_takes_none_from_the_document():
    assert ("16 marzo", None) in found("DATE", "Nel 2001 ha scritto il 16 marzo", date=WEDNESDAY)


def test_a_dated_section_outranks_its_document():
    message = Section("ieri", 5, 9, type="message", meta={"date": "2020-01-01"})
    values = Values(Document("d", "ieri ieri", {"date": WEDNESDAY}, sections=[message])).all("DATE")
    assert [each.value.value for each in values] == ["2024-03-05", "2019-12-31"]


@pytest.mark.parametrize(
    ("text", "phrase", "value"),
    [
        ("bottino di 20mila euro", "20mila euro", "20000 EUR"),
        ("2 milioni di euro", "2 milioni di euro", "2000000 EUR"),
        ("due milioni e mezzo di euro", "due milioni e mezzo di euro", "2500000 EUR"),
        ("mezzo milione di dollari", "mezzo milione di dollari", "500000 USD"),
        ("un milione e 200mila euro", "un milione e 200mila euro", "1200000 EUR"),
        ("pari a tremilacinquecento euro", "tremilacinquecento euro", "3500 EUR"),
        ("pari a 1,5 mld €", "1,5 mld €", "1500000000 EUR"),
        ("la somma di €. 12.345,60 oltre", "€. 12.345,60", "12345.60 EUR"),
        ("nel 2020 euro 1.500,00", "euro 1.500,00", "1500 EUR"),
        ("50 euro 3 volte", "50 euro", "50 EUR"),
        ("3 euro e 50 centesimi", "3 euro e 50 centesimi", "3.50 EUR"),
        ("20\xa0000€", "20\xa0000€", "20000 EUR"),
        ("la benzina è a 1,859 euro", "1,859 euro", "1.859 EUR"),
        ("500.000 lire", "500.000 lire", "500000 ITL"),
        ("una ventina di euro", "una ventina di euro", None),
        ("it was $1,500.", "$1,500", "1500 USD"),
        ("a £3.2bn deal", "£3.2bn", "3200000000 GBP"),
        ("two hundred and twenty-five thousand dollars", "two hundred and twenty-five thousand dollars", "225000 USD"),
        ("half a million pounds", "half a million pounds", "500000 GBP"),
    ],
)
def test_money(text, phrase, value):
    assert found("MONEY", text) == [(phrase, value)]


@pytest.mark.parametrize(
    ("text", "citations"),
    [
        ("ex artt. 1282 e 1284 c.c. e", [("artt. 1282", "art. 1282 c.c."), ("1284 c.c.", "art. 1284 c.c.")]),
        ("l'articolo 2043 del codice civile.", [("articolo 2043 del codice civile", "art. 2043 c.c.")]),
        ("art. 416 bis cp", [("art. 416 bis cp", "art. 416-bis c.p.")]),
        ("art. 360, co. 1, n. 5, c.p.c.", [("art. 360, co. 1, n. 5, c.p.c.", "art. 360, comma 1, n. 5, c.p.c.")]),
        (
            "artt. 3, 10, primo comma, e 24 Cost.",
            [
                ("artt. 3", "art. 3 Cost."),
                ("10, primo comma", "art. 10, comma 1, Cost."),
                ("24 Cost.", "art. 24 Cost."),
            ],
        ),
        (
            "art. 2 della legge 7 agosto 1990, n. 241",
            [("art. 2 della legge 7 agosto 1990, n. 241", "art. 2 l. 241/1990")],
        ),
        (
            "la L. 241/90 e il D.Lgs. n. 81 del 2008",
            [("L. 241/90", "l. 241/1990"), ("D.Lgs. n. 81 del 2008", "d.lgs. 81/2008")],
        ),
        ("D.P.R. 115/2002, art. 13", [("D.P.R. 115/2002, art. 13", "art. 13 d.P.R. 115/2002")]),
        ("art. 6 GDPR", [("art. 6 GDPR", "art. 6 Regulation (EU) 2016/679")]),
        ("il Regolamento UE 2016/679", [("Regolamento UE 2016/679", "Regulation (EU) 2016/679")]),
        ("l'art. 5 e 3 persone", [("art. 5", None)]),
        (
            "under section 1(2) of the Theft Act 1968",
            [("section 1(2) of the Theft Act 1968", "s. 1(2) Theft Act 1968")],
        ),
    ],
)
def test_laws(text, citations):
    assert found("LAW", text) == citations


def test_the_first_article_of_a_list_cites_the_act_as_evidence():
    first, last = (each.value for each in Values(Document("d", "artt. 1282 e 1284 c.c.")).all("LAW"))
    assert first.parts == {"act": "c.c.", "article": "1282"}
    assert ([(span.text, span.start) for span in first.evidence], last.evidence) == ([("c.c.", 18)], [])


@pytest.mark.parametrize(
    ("kind", "text", "phrase", "value"),
    [
        ("PHONE", "chiama il 333 123 4567.", "333 123 4567", "+393331234567"),
        ("PHONE", "Tel. 059/123456", "059/123456", "+39059123456"),
        ("PHONE", "ring +44 20 7946 0958 12 times", "+44 20 7946 0958", "+442079460958"),
        ("PHONE", "you can call me on (202) 555-0143", "(202) 555-0143", None),
        ("EMAIL", "a Mario.Rossi@pec.example.it.", "Mario.Rossi@pec.example.it", "mario.rossi@pec.example.it"),
        (
            "IBAN",
            "su IT60 X054 2811 1010 0000 0123 456 entro",
            "IT60 X054 2811 1010 0000 0123 456",
            "IT60X0542811101000000123456",
        ),
        ("IBAN", "IT61X0542811101000000123456", "IT61X0542811101000000123456", None),
        ("IBAN", "to GB82WEST12345698765432 by", "GB82WEST12345698765432", "GB82WEST12345698765432"),
        ("TAX_CODE", "(C.F. rccmnl83s18d969h)", "rccmnl83s18d969h", "RCCMNL83S18D969H"),
        ("TAX_CODE", "RCCMNL83S18D969A", "RCCMNL83S18D969A", None),
        ("TAX_CODE", "P.IVA 00743110157", "00743110157", "00743110157"),
        ("PLATE", "una Panda FK 482 ZT rossa", "FK 482 ZT", "FK482ZT"),
        ("PLATE", "targata MI 5H2341, ferma", "MI 5H2341", "MI5H2341"),
        (
            "ADDRESS",
            "in P.zza G. Verdi n. 12/A, 41012 Carpi (MO), dove",
            "P.zza G. Verdi n. 12/A, 41012 Carpi (MO)",
            "piazza G. Verdi 12/A, 41012 Carpi",
        ),
        ("ADDRESS", "in via XX Settembre 5", "via XX Settembre 5", "via XX Settembre 5"),
        ("ADDRESS", "sono in via dei Mille, 3", "via dei Mille, 3", "via dei Mille 3"),
        ("ADDRESS", "sono in via roma 3", "via roma 3", "via Roma 3"),
        (
            "ADDRESS",
            "at 221B Baker Street, London NW1 6XE.",
            "221B Baker Street, London NW1 6XE",
            "221B Baker Street, London NW1 6XE",
        ),
    ],
)
def test_identifiers(kind, text, phrase, value):
    assert [(own, *each) for own in FINDERS for each in found(own, text)] == [(kind, phrase, value)]


@pytest.mark.parametrize(
    "text",
    [
        "Un uomo di 45 anni ha corso per 1500 metri, più del 2000%.",
        "Il 31/02/2024 non esiste, e la versione 1.2.10 neppure; 3-1 il finale.",
        "Un diesel Euro 5 a Euro 2020, e un sacco DA 100 KG.",
        "Prot. n. 3331234567, fattura 0591234567, 333.123.456 abitanti.",
        "In via principale 500 testimoni, in via Roma 25 persone.",
        "They may march 12 miles with 10 pounds of rice; see section 4.",
        "Un motore da 125 cc, al costo di poco.",
    ],
)
def test_what_only_looks_like_a_value(text):
    assert [each for kind in FINDERS for each in found(kind, text, date=WEDNESDAY)] == []


@quick
@given(st.integers(1, 10**13), st.sampled_from([("it", ".,"), ("en", ",.")]))
def test_any_sum_is_read_back(cents, style):
    language, marks = style
    written = f"{Decimal(cents) / 100:,.2f}".translate(str.maketrans(",.", marks))
    for text in (f"€ {written}", f"{written} euro"):
        assert Decimal(only("MONEY", text, lang=language).parts["amount"]) * 100 == cents


@quick
@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)))
def test_any_day_is_read_back(day):
    assert only("DATE", f"{day:%d/%m/%Y}", lang="it").value == only("DATE", f"{day:%d %B %Y}").value == str(day)
    monday = date.fromisoformat(only("DATE", "lunedì scorso", date=str(day)).value)
    assert monday.weekday() == 0 and timedelta(1) <= day - monday <= timedelta(7)


PIECES = """artt. art. 12 0 31 99 1.000 2,5 e , . / - + c.c. legge n. del 1990 euro € mila mezzo milioni di ieri sera
    alle notte scorso marzo fa tra anni ore via Roma
    IT60 @ a.it tel 333 😀 İ ſ ٣ ² comma primo targa AB May oggı"""


@settings(quick, max_examples=300)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n"]), max_size=14),
    st.sampled_from(["", " "]),
    st.sampled_from(["0001-01-01", "9999-12-31T23:59", WEDNESDAY]),
)
def test_any_text_gives_ordered_spans_and_true_evidence(pieces, gap, reference):
    text = gap.join(pieces)
    values = Values(Document("d", text, {"date": reference}))
    for kind in FINDERS:
        reached = 0
        for start, end, value in values.all(kind):
            assert reached <= start < end <= len(text) and text[start:end] == text[start:end].strip()
            assert all(span.text == text[span.start : span.end] for span in (value.evidence if value else []))
            reached = end
