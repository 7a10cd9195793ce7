from datetime import datetime, timedelta

import pytest

import verbale

ANNA, UGO, EVA = "+393330000001 Anna Neri", "+393330000002 Ugo", "+393330000003 Eva Gallo"
DUMP = f"""Chat #;Name;Participants;From;Timestamp;Body
1;;"{ANNA};{UGO}";{ANNA};2024-03-01 10:00;Hai visto Eva a Carpi?
1;;"{ANNA};{UGO}";{UGO};2024-03-01 10:05;Porto io il furgone
1;;"{ANNA};{UGO}";{ANNA};2024-05-02 08:00;Le chiavi sono da Pico
2;Calcetto <&>;"{UGO};{EVA};+393330000004 Ugo";{EVA};2024-04-01 09:00;Il furgone perde olio
2;Calcetto <&>;;{UGO};2024-04-01 08:00;Stasera si gioca
"""


@pytest.fixture
def export(tmp_path):
    """Writes a WhatsApp export of some of a conversation's minutes, in a folder of its own."""

    def export(folder, minutes, people=("Anna", "Ugo"), words="messaggio", name="_chat.txt"):
        (path := tmp_path / folder / name).parent.mkdir(exist_ok=True)
        start = datetime(2024, 6, 13, 9)
        lines = (f"{start + timedelta(minutes=n):%d/%m/%y, %H:%M} - {people[n % 2]}: {words} {n}\n" for n in minutes)
        path.write_text("".join(lines), encoding="utf-8")
        return path

    return export


@pytest.fixture
def dumped(project, tmp_path):
    """A project with a chat of two and a group."""
    (tmp_path / "dump.csv").write_text(DUMP)
    verbale.add(project, tmp_path / "dump.csv")
    return project
