import io
import random
import zipfile
from datetime import datetime, timedelta

import pytest

from verbale.core.errors import InputError
from verbale.readers import Columns, limits, read_documents

LAYOUTS = [
    "{t:%d/%m/%y, %H:%M} - ",
    "{t.month}/{t.day}/{t:%y}, {h}:{t:%M}\u202f{t:%p} - ",
    "{t.day}/{t.month}/{t.year}, {h}:{t:%M}\xa0{es} - ",
    "{t:%d.%m.%y, %H:%M} - ",
    "{t:%d.%m.%y}, {h}:{t:%M} {de} - ",
    "{t:%d/%m/%Y à %H:%M} - ",
    "{t:%d-%m-%Y %H:%M} - ",
    "{t.day}.{t.month}.{t.year} klo {t.hour}.{t:%M} - ",
    "{t:%Y-%m-%d}, {t.hour} h {t:%M} - ",
    "{t.year}. {t.month}. {t.day}. {ko} {h}:{t:%M} - ",
    "{t.year}/{t.month}/{t.day} {zh}{h}:{t:%M} - ",
    "{t.day}\u200f/{t.month}\u200f/{t.year}، {h}:{t:%M} {ar} - ",
    "{t:%H:%M, %d/%m/%Y} - ",
    "[{t:%d/%m/%y, %H:%M}:00] ",
    "\u200e[{t.month}/{t.day}/{t:%y}, {h}:{t:%M}:00\u202f{t:%p}] ",
    "[{t:%d.%m.%Y} г., {t:%H:%M}:00] ",
    "{t:%d/%m/%Y %H:%M}:00: ",
]
HALVES = {
    "es": ("a.\xa0m.", "p.\xa0m."),
    "de": ("vorm.", "nachm."),
    "ko": ("오전", "오후"),
    "zh": ("上午", "下午"),
    "ar": ("ص", "م"),
}
SENDERS = {
    "Niccolò D'Alì": "Niccolò D'Alì",
    'Ugo "Il Biondo"': 'Ugo "Il Biondo"',
    "\u202a+39\xa0333\xa01234567\u202c": "+39 333 1234567",
    "~\u202fSam 🤓": "Sam 🤓",
    "Anna - ufficio": "Anna - ufficio",
}
PIECES = [
    "ok",
    "ok",
    "alle 21:30 - forse",
    "nota: sì",
    "👩‍👩‍👧",
    "uno\n\n  due",
    "x\n[12/06, 21:35] Ugo: no",
    "a\u2028b",
    "<3",
]


def said(documents):
    return [(each.meta.get("sender"), each.meta.get("time"), each.text) for each in documents if each.parent]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_back_what_was_sent_and_a_longer_export_the_same_ids(read, layout):
    rng, time, lines, sent = random.Random(layout), datetime(2023, 11, 1), [], []
    for _ in range(120):
        time += timedelta(minutes=rng.choice([0, 0, 1, 59, 720, 3001]))
        sender, text = rng.choice(list(SENDERS)), " ".join(rng.choices(PIECES, k=rng.randint(1, 2)))
        halves = {name: both[time.hour >= 12] for name, both in HALVES.items()}
        stamp = layout.format(t=time, h=time.hour % 12 or 12, **halves)
        if "{ar}" in layout:
            stamp = stamp.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
        lines.append(f"{stamp}{sender}: {text}\n".replace("\n", rng.choice(["\n", "\r\n"])))
        sent.append((SENDERS[sender], time.isoformat(), text))
    documents = read("a.txt", "".join(lines).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert said(documents) == sent
    assert len({each.id for each in documents}) == 121
    assert set(documents[0].meta["participants"]) == set(SENDERS.values())
    assert documents[0].meta["accounts"] == {"+39 333 1234567": "+393331234567"}
    shorter = read("b.txt", "".join(lines[: rng.randint(10, 40)]))
    assert [(each.id, each.text) for each in shorter] == [(each.id, each.text) for each in documents[: len(shorter)]]


def test_the_lines_of_the_app_placeholders_and_empty_messages_are_kept(read):
    chat, *messages = read(
        "Chat WhatsApp con Calcetto.txt",
        '13/06/24, 21:34 - Ugo ha creato il gruppo "Calcetto: martedì"\n'
        "13/06/24, 21:35 - Ugo: <Media omessi>\n13/06/24, 21:35 - Anna Neri:\n13/06/24, 21:36 - Ugo:.\n"
        "13/06/24, 21:36 - Ugo: IMG-20240613-WA0001.jpg (file allegato)\nper anna\n",
    )
    assert (chat.meta["title"], chat.meta["participants"], chat.meta["group"]) == (
        "Calcetto",
        ["Ugo", "Anna Neri"],
        True,
    )
    assert [each.meta["kind"] for each in messages] == ["system", *["message"] * 4]
    assert [each.text for each in messages if each.meta.get("placeholder")] == ["<Media omessi>", "[empty]"]
    assert (messages[4].meta["attachments"], messages[4].meta["names"]) == (["IMG-20240613-WA0001.jpg"], ["Anna Neri"])
    assert not any(each.failed for each in messages)
    assert "not with the export" in chat.warnings[0]


def test_on_ios_a_group_is_no_participant(read):
    chat, *messages = read(
        "_chat.txt",
        "[13/06/24, 21:34:00] Calcetto: \u200eI messaggi e le chiamate sono crittografati end-to-end.\n"
        "[13/06/24, 21:34:00] Calcetto: \u200eUgo ha creato questo gruppo\n"
        "[13/06/24, 21:34:01] Anna: \u200eUgo ha aggiunto Anna\n"
        "[13/06/24, 21:35:00] Ugo: \u200eciao\n\u200e[13/06/24, 21:36:00] Anna: \u200eimmagine omessa\n",
    )
    assert (chat.meta["title"], chat.meta["participants"]) == ("Calcetto", ["Ugo", "Anna"])
    assert [each.meta.get("sender") for each in messages] == [None, None, None, "Ugo", "Anna"]


UNSURE = "03/04/24, 09:00 - Ugo: ciao\n03/04/24, 09:01 - Anna: ciao\n"


@pytest.mark.parametrize(
    ("more", "order", "day"),
    [
        ("", "mdy", "2024-03-04"),
        ("13/04/24, 09:00 - Ugo: sì", "mdy", "2024-04-03"),
        ("01/05/24, 09:00 - Ugo: sì", None, "2024-04-03"),
        ("04/01/24, 09:00 - Ugo: sì", None, "2024-03-04"),
        ("03/04/24, 09:02 - Ugo: PTT-20240304-WA0001.opus (file attached)", None, "2024-03-04"),
    ],
)
def test_the_order_of_day_and_month_is_settled_by_the_file_or_given(read, more, order, day):
    assert read("a.txt", UNSURE + more, date_order=order)[1].meta["date"] == day


def test_an_order_that_nothing_settles_is_asked_for_and_no_date_is_guessed(read):
    chat, *messages = read("a.txt", UNSURE + "04/04/24, 09:00 - Ugo: sì")
    assert "--date-order" in chat.warnings[0]
    assert not any({"date", "time"} & each.meta.keys() for each in (chat, *messages))
    assert messages[0].meta["time_text"] == "03/04/24 09:00:00"


def test_the_time_zone_is_recorded_and_the_hour_that_comes_twice_is_told_apart(read):
    export = "".join(f"27/10/24, {time} - Ugo: sì\n" for time in ("02:40", "02:10", "02:50", "03:00"))
    assert read("a.txt", export)[0].meta["time_zone"] == "unknown"
    chat, *messages = read("a.txt", export, time_zone="Europe/Rome")
    assert chat.meta["time_zone"] == "Europe/Rome"
    assert [each.meta["time"][11:] for each in messages] == [
        "02:40:00+02:00",
        "02:10:00+01:00",
        "02:50:00+01:00",
        "03:00:00+01:00",
    ]
    with pytest.raises(InputError, match="no time zone `Roma`"):
        Columns(time_zone="Roma")


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-02 10:00:01 - INFO: started\n2024-03-02 10:00:02 - ERROR: stopped\n",
        "[2024-03-02 10:00:01] app.WARNING: disk\n[2024-03-02 10:00:02] sshd[12]: closed\n",
        "[2024-03-02 10:00:01] worker: started\n[2024-03-02 10:00:02] scheduler: idle\n",
        "12/06/2024, 21:34 - Arriva la pattuglia.\n12/06/2024, 21:50 - Il teste dichiara: non ho visto nulla.\n",
        "12/06/2024 21:34 - Modena: rubata una bici\n\nIl furto è avvenuto in via Emilia.\n",
        "Si riporta la chat.\n13/06/24, 21:35 - Ugo: ciao\n13/06/24, 21:36 - Anna: ciao\nLetto e sottoscritto.",
    ],
)
def test_logs_diaries_and_reports_that_quote_a_chat_stay_whole(read, text):
    assert [each.text for each in read("a.txt", text)] == [text]


def test_an_export_with_no_messages_is_reported(read):
    assert "no messages" in read("_chat.txt", "Ugo, ieri: ciao")[0].error
    chat, _ = read("_chat.txt", "13/06/24, 21:34 - I messaggi sono crittografati end-to-end.")
    assert chat.warnings == ["The chat has no message from any person."]


def test_one_message_sent_to_two_people_makes_two_chats(write):
    wishes = "31/12/23, 23:59 - Ugo: Auguri!\n"
    paths = [write(f"{name}/_chat.txt", f"{wishes}31/12/23, 23:59 - {name}: Auguri!\n") for name in ("Anna", "Eva")]
    assert len({each.id for each in read_documents(paths)}) == 6


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


EXPORT = {
    "00000002-lista.md": "Pane e vino per Ugo.",
    "00000003-VIDEO.mp4": "x",
    "_chat.txt": "[13/06/24, 21:35:00] Ugo: \u200e<allegato: 00000003-VIDEO.mp4>\n"
    "[13/06/24, 21:36:00] Anna: lista.md • 1 pagina \u200e<allegato: 00000002-lista.md>\n"
    "[13/06/24, 21:37:00] Anna: \u200e<allegato: ../segreto.md>\n",
}


@pytest.mark.parametrize("packed", [True, False])
def test_attachments_are_read_once_as_children_of_the_chat(write, tmp_path, packed):
    write("segreto.md", "Fuori dalla cartella.")
    for name, content in EXPORT.items():
        write(f"WhatsApp Chat - Anna/{name}", content)
    export = write("WhatsApp Chat - Anna.zip", zipped(EXPORT | {"__MACOSX/._chat.txt": "x"}))
    chat, _, message, _, attachment = read_documents([export if packed else export.with_suffix("")])
    assert (chat.meta["title"], attachment.parent, attachment.text) == ("Anna", chat.id, "Pane e vino per Ugo.")
    assert [attachment.meta[name] for name in ("message", "sender", "names")] == [message.id, "Anna", ["Ugo"]]
    assert [warning.split("(")[1][:12] for warning in chat.warnings] == [".mp4 files a", "not with the"]


def test_an_archive_may_not_unpack_beyond_the_limit_however_it_is_nested(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 150_000)
    monkeypatch.setattr(limits, "EXPANSION", 1)
    inner = zipped({"a.txt": "a" * 100_000})
    first, second = read("x.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert (first.id, len(first.text)) == ("x.zip/1.zip/a.txt", 100_000)
    assert "unpacks to more than" in second.error
    monkeypatch.setattr(limits, "MEMBERS", 1)
    assert "more than 1 files" in read("y.zip", zipped({"a.txt": "a", "b.txt": "b"}))[0].error
