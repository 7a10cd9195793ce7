import csv
import io
import json

import pytest
import xlsxwriter

ME, UGO = "393330000001@s.whatsapp.net Anna Neri (owner)", "393330000002@s.whatsapp.net Ugo"
REPORT = [
    ["Chats (2)"],
    [
        *("#", "Chat #", "Identifier", "Name", "Participants", "Source", "Instant Message #", "From", "To", "Body"),
        *("Status", "Timestamp: Date", "Timestamp: Time", "Attachment #1", "Deleted - Instant Message"),
    ],
    *(
        line.split("|")
        for line in (
            f"1|1|393330000002@s.whatsapp.net||{ME}\n{UGO}|WhatsApp|1|{ME}|{UGO}|ok, sì|Sent|"
            "13/06/2024|13/06/2024 21:35:10(UTC+2)||",
            f"2||||||2|{UGO}|{ME}||Read|01/07/2024|09:00:00(UTC+2)|foto.jpg|Yes",
            f"3|2|120363@g.us|Calcetto|{ME}\n{UGO}\n393330000003@s.whatsapp.net Ugo|WhatsApp|1|"
            "System Message System Message||Gruppo creato||02/07/2024|2/7/2024 9:00:00 PM(UTC+2)||",
            f"4|2|||||2|{UGO}||'=ciao||02/07/2024|2/7/2024 9:01:00 PM(UTC+2)||",
        )
    ),
]


def as_csv(rows, delimiter=";"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        book.add_worksheet("Contacts").write_row(0, 0, ["Name", "Entries"])
        sheet = book.add_worksheet("Chats")
        for number, row in enumerate(rows):
            sheet.write_row(number + 2, 1, [int(cell) if cell.isdigit() else cell for cell in row])
    return buffer.getvalue()


@pytest.mark.parametrize(("name", "save", "row"), [("a.csv", as_csv, 3), ("a.xlsx", as_xlsx, 5)])
def test_a_forensic_report(read, name, save, row):
    direct, first, photo, group, system, last = read(name, save(REPORT))
    assert direct.meta["accounts"] == {"Anna Neri": "+393330000001", "Ugo": "+393330000002"}
    assert (direct.meta["time_zone"], "group" in direct.meta) == ("UTC+02:00", False)
    assert any("`Contacts` was not read" in warning for warning in direct.warnings) == name.endswith("xlsx")
    assert (first.text, first.meta["time"], first.meta["row"]) == ("ok, sì", "2024-06-13T21:35:10+02:00", row)
    assert first.meta["columns"]["Status"] == "Sent"
    assert (photo.parent, photo.meta["time"], photo.meta["deleted"]) == (direct.id, "2024-07-01T09:00:00+02:00", True)
    assert group.meta["participants"] == ["Ugo (+393330000002)", "Anna Neri", "Ugo (+393330000003)"]
    assert (group.meta["title"], system.meta["kind"]) == ("Calcetto", "system")
    assert (last.text, last.meta["time"]) == ("=ciao", "2024-07-02T21:01:00+02:00")


def test_messages_with_no_chat_column_are_grouped_by_who_takes_part(read):
    rows = ["Mittente,Destinatario,Testo,Data,Ora", "333 1234567,+39 347 7654321,uno,13/06/2024,21.35"]
    rows += [
        "3331234567,Eva <+393200000000>,due,13/06/2024,21.36",
        "393477654321,0039 333 1234567,tre,13/06/2024,21.37",
    ]
    documents = read("sms.csv", "\n".join(rows), country="it")
    assert [each.text for each in documents] == ["Chat", "uno", "tre", "Chat", "due"]
    assert documents[0].meta["participants"] == ["+393331234567", "+393477654321"]
    assert documents[2].meta["time"] == "2024-06-13T21:37:00"


def test_a_broken_row_fails_alone_and_an_odd_time_is_reported(read):
    failed, chat, message = read("a.csv", "chat_id,sender,timestamp,text\n1,Ugo,ieri,ciao\n1,Ugo,1718307310,a,b\n")
    assert "row 3" in failed.error
    assert "`ieri` was not understood" in chat.warnings[0]
    assert (message.text, message.meta["time_text"]) == ("ciao", "ieri")


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("id,author,date,text,conversation_id\n1,ugo,2024-06-13 10:00,Rubata una bici.,7", {}),
        ("from,to,date,subject,body,thread\nu@x.it,a@x.it,2024-06-13 10:00,Furto,Rubata una bici.,7", {}),
        ("mittente,data,messaggio\nUgo,13/06/2024,Rubata una bici.", {}),
        ("chat,sender,time,text\n1,Ugo,2024-06-13 10:00,Rubata una bici.", {"text": "text"}),
    ],
)
def test_other_tables_stay_tables(read, table, options):
    assert [(each.text, each.parent) for each in read("a.csv", table, **options)] == [("Rubata una bici.", None)]


def telegram(id, name, user, text, **more):
    when = {"date": f"2024-06-13T21:35:{id:02}", "date_unixtime": str(1718307300 + id)}
    return {"id": id, "type": "message", **when, "from": name, "from_id": f"user{user}", "text": text} | more


def test_a_telegram_account(read):
    link = {"type": "text_link", "text": "qui", "href": "https://example.org"}
    group = [
        {
            "id": 1,
            "type": "service",
            "date": "2024-06-13T21:00:00",
            "actor": "Ugo",
            "action": "create_group",
            "text": "",
        },
        telegram(2, "Ugo", 2, ["vedi ", link]),
        telegram(3, None, 3, "", reply_to_message_id=2, photo="(File not included.)"),
        telegram(4, "Anna", 1, "", poll={"question": "Quando?", "answers": [{"text": "Oggi", "voters": 1}]}),
    ]
    export = {
        "personal_information": {"user_id": 1, "phone_number": "+39 333 0000001"},
        "chats": {"list": [{"name": "Calcetto", "type": "private_group", "id": 9, "messages": group}]},
        "left_chats": {"list": [{"name": "Ugo", "type": "personal_chat", "id": 2, "messages": []}]},
    }
    chat, *messages, empty = read("result.json", json.dumps(export, indent=1))
    assert chat.meta["accounts"] == {"Ugo": "telegram:2", "telegram:3": "telegram:3", "Anna": "+393330000001"}
    texts = ["Ugo [create group]", "vedi qui (https://example.org)", "[photo]", "Quando?, Oggi"]
    assert [each.text for each in messages] == texts
    assert messages[1].meta["time"] == "2024-06-13T21:35:02+02:00"
    assert (messages[2].meta["reply_to"], messages[2].meta["to"]) == (messages[1].id, "telegram:2")
    assert (empty.meta["participants"], len(empty.warnings)) == (["Ugo"], 1)


def test_two_people_who_write_to_the_same_third_have_two_chats(read):
    def export(user):
        messages = [telegram(1, "Ugo", 2, "ciao"), telegram(2, "Anna", user, "ciao")]
        return json.dumps({"name": "Ugo", "type": "personal_chat", "id": 2, "messages": messages})

    assert read("a.json", export(1))[0].id != read("a.json", export(5))[0].id


def test_other_json_with_messages_is_no_chat(read):
    (document,) = read("a.json", json.dumps({"messages": [{"from": "Ugo", "date": "2024-06-13", "text": "Una bici."}]}))
    assert (document.text, document.parent) == ("Una bici.", None)
