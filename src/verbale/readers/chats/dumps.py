"""Forensic reports with a message in each row, such as the sheet `Chats` that Cellebrite writes."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from verbale.core.records import Document
from verbale.readers.chats.documents import documents_of
from verbale.readers.chats.dump_columns import OF_CHAT, Layout
from verbale.readers.chats.people import is_owner, party
from verbale.readers.chats.records import Chat, Message, Person
from verbale.readers.chats.times import moment_of
from verbale.readers.exports import unguarded
from verbale.readers.source import Source, distinct
from verbale.readers.tables import Row

_SYSTEM = re.compile(r"(?i)(?:system message|messaggio di sistema)\b.*|system|sistema")
_NO = ("", "no", "false", "falso", "0", "intact", "intatto", "unknown", "sconosciuto")
_GROUP = "@g.us"


def read(source: Source, tables: Iterable[tuple[str | None, Layout, Iterable[Row]]]) -> Iterator[Document]:
    """Each table comes with the name of its sheet. A chat's rows need not be together, so all are read first."""
    chats: list[Chat] = []
    for sheet, layout, rows in tables:
        dump = _Dump(layout, {"sheet": sheet} if sheet else {}, source.reading.columns.country)
        width = len(layout.header.cells)
        for row in rows:
            if row.problem or "".join(row.cells[width:]).strip():
                problem = row.problem or "it has more cells than columns. Quote cells that hold the separator."
                yield source.place.at(**dump.where, row=row.number).failure(problem)
            elif row.number > layout.header.number and row.cells != layout.header.cells:
                dump.add(row)
        chats += dump.chats.values()
        if chats and dump.stray:
            chats[-1].warnings.append(f"Rows with no message: {len(dump.stray):,}, such as row {dump.stray[0]}.")
    yield from documents_of(source, chats, "row")


class _Dump:
    def __init__(self, layout: Layout, where: dict[str, str], country: str | None) -> None:
        self._layout, self.where, self._country = layout, where, country
        self.chats: dict[Any, Chat] = {}
        self.stray: list[int] = []
        self._above: dict[str, str] = {}
        self._members: set[tuple[Any, str]] = set()
        used, taken = {*layout.columns.values(), *layout.attachments}, set[str]()
        used -= {layout.columns.get("subject"), layout.columns.get("count")}
        rest = [
            (at, distinct(name.strip() or f"column {at + 1}", taken)) for at, name in enumerate(layout.header.cells)
        ]
        first = layout.columns.get("count", 0)  # Cellebrite has the chat's columns before this one
        self._of_chat = [(at, name) for at, name in rest[:first] if at not in used and name != "#"]
        self._of_message = [(at, name) for at, name in rest[first:] if at not in used]

    def add(self, row: Row) -> None:
        cells = [*row.cells, *[""] * (len(self._layout.header.cells) - len(row.cells))]
        given = {field: cell for field, at in self._layout.columns.items() if (cell := cells[at].strip())}
        files = tuple(filter(None, (cells[at].strip() for at in self._layout.attachments)))
        is_message = bool(files or given.keys() - set(OF_CHAT))
        if not (is_message or "members" in given):
            self.stray += [row.number] if "".join(cells).strip() else []
            return
        about = {field: given[field] for field in OF_CHAT if field in given}
        is_same = about.items() <= self._above.items() or about.get("chat", "") == self._above.get("chat")
        if is_same and not self._layout.columns.keys().isdisjoint(("chat", "identifier", "members")):
            about = self._above | about  # merged cells are filled in their first row only
        self._above, app = about, about.get("app")
        sender = self._party(" ".join(filter(None, map(given.get, ("number", "sender")))), app)
        to = self._parties(given.get("to", ""), app)
        chat = self._chat(about, [sender, *to], cells)
        for listed in about.get("members", ""), given.get("to", ""):
            if (id(chat), listed) not in self._members:
                self._members.add((id(chat), listed))
                chat.members += self._parties(listed, app)
                chat.group |= _GROUP in listed
        if is_message:
            message = self._message(row.number, given, sender, files, cells)
            message.to = to[0] if len(to) == 1 else None
            chat.messages.append(message)

    def _message(
        self, number: int, given: dict[str, str], sender: Person | None, files: tuple[str, ...], cells: list[str]
    ) -> Message:
        time, day, text = given.get("time", ""), given.get("day", ""), unguarded(given.get("text", ""))
        moment = moment_of(time, self._layout.zone)
        if day and not (moment and moment.clock):
            moment = moment_of(f"{day} {time}", self._layout.zone)
        meta: dict[str, Any] = {"deleted": True} if given.get("deleted", "").lower() not in _NO else {}
        if others := {name: cells[at] for at, name in self._of_message if cells[at]}:
            meta["columns"] = others
        return Message(number, moment, sender, text or ", ".join(files), text if files else None, files, meta=meta)

    def _chat(self, about: dict[str, str], people: list[Person | None], cells: list[str]) -> Chat:
        app, identifier = about.get("app"), about.get("identifier", "")
        named = about.get("chat") or identifier or about.get("title") or about.get("members")
        key = app, named or frozenset(person.account or person.name for person in people if person)
        if key not in self.chats:
            lines = about.get("members", "").splitlines()
            owner = self._party(about.get("owner") or next(filter(is_owner, lines), ""), app)
            lasting = f"{owner.account}/{identifier}" if identifier and owner and owner.account else None
            listed = {self._layout.header.cells[self._layout.columns[field]]: about[field] for field in about}
            others = {name: cells[at] for at, name in self._of_chat if cells[at]}
            title = about.get("title") or (None if about.get("chat", "").isdigit() else about.get("chat"))
            meta = self.where | {"columns": listed | others}
            self.chats[key] = Chat(app, [], title, [], lasting, identifier.endswith(_GROUP), meta)
        return self.chats[key]

    def _parties(self, cell: str, app: str | None) -> list[Person]:
        listed = re.split(r"[\r\n;|]+" if re.search(r"[\n;|]", cell) else r",", cell) if cell else ()
        return [person for written in listed if (person := self._party(written, app))]

    def _party(self, written: str, app: str | None) -> Person | None:
        person = party(unguarded(written), app, self._country)
        is_nobody = (person.account or "").endswith((_GROUP, "@broadcast")) or _SYSTEM.fullmatch(person.name)
        return person if any(person) and not is_nobody else None
