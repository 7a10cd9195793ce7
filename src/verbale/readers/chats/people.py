"""Who takes part in a chat: names, phone numbers and the apps' own ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from verbale.core.text import printable
from verbale.core.words import is_stop_word, words_of
from verbale.readers.chats.records import Person

_NAME_LENGTH, _MOST_NAMES = 200, 20
_MARKS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NUMBER = r"\+?\(?\d[\d\s().\-\u2010-\u2015]{4,}\d"
_HANDLE = rf"[\w.+\-]+@[\w.\-]+|{_NUMBER}"
_PARTY = re.compile(
    rf"(?P<a>{_HANDLE})(?:[\s,]+(?:-\s)?(?P<b>.*))?|(?P<d>.*?)[\s,]*(?:-\s|[(<\[])?(?P<c>{_HANDLE})[)>\]]?"
)
_ROLE = re.compile(r"(?i)\s*\((?:owner|proprietario|admin|amministratore)\)|^(?:from|to|da|a):\s*")
_WHATSAPP = re.compile(r"(\d{6,15})@(?:s\.whatsapp\.net|c\.us)")


def without_marks(text: str) -> str:
    """Apps put invisible marks of direction around names, numbers and their own words."""
    return _MARKS.sub("", text)


@lru_cache(maxsize=2**14)
def contact(written: str, country: str | None) -> Person:
    """From a name in the address book, or the number of someone who is not in it."""
    name = _tidy(written)
    return Person(name, _phone(name, country) if re.fullmatch(_NUMBER, name) else None)


@lru_cache(maxsize=2**14)
def party(written: str, app: str | None, country: str | None) -> Person:
    """From a forensic report: `393331234567@s.whatsapp.net Mario (owner)`, `Mario <+39 333 1234567>` and the like."""
    text = _ROLE.sub("", _tidy(written)).strip()
    if not (found := _PARTY.fullmatch(text)):
        return Person(text)
    handle, name = found["a"] or found["c"], (found["b"] or found["d"] or "").strip()
    name = name[1:-1] if re.fullmatch(r"\([^()]*\)", name) else name
    if number := _WHATSAPP.fullmatch(handle):
        return Person(name, f"+{number[1]}")
    if "@" in handle:
        return Person(name, handle.lower())
    if handle.isdigit() and app and not re.search("(?i)whatsapp|sms|mms|messag|signal|viber|phone", app):
        return Person(name, f"{app.lower()}:{handle}")
    return Person(name, _phone(handle, country))


def is_owner(written: str) -> bool:
    return bool(re.search(r"(?i)\((?:owner|proprietario)\)", written))


def _tidy(written: str) -> str:
    return printable(without_marks(written)).removeprefix("~ ")[:_NAME_LENGTH]


def _phone(written: str, country: str | None) -> str:
    """In international form where the country is known. A spreadsheet drops the plus, which long numbers get back."""
    from verbale.normalising.identifiers import phone_number  # its tables are slow to load

    digits = "".join(str(int(char)) for char in written if char.isdecimal())
    if written.lstrip("(").startswith(("+", "00")):
        return f"+{digits.removeprefix('00')}"
    for attempt in [digits] * bool(country) + [f"+{digits}"] * (len(digits) > 10):
        if number := phone_number(attempt, country and country.upper()):
            return number
    return digits


class Roster:
    """Gives each participant of one chat one name. Namesakes have their account beside theirs."""

    def __init__(self, people: Iterable[Person]) -> None:
        met = dict.fromkeys(people)
        names = {account: name for name, account in reversed(met) if account and name}
        holders = Counter(names.values())
        sole = {name: account for account, name in names.items() if holders[name] == 1}
        self.person: dict[Person, Person] = {}
        for person in met:
            account = person.account or sole.get(person.name)
            name = names.get(account, account) if account else person.name
            self.person[person] = Person(f"{name} ({account})" if account and holders[name] > 1 else name, account)
        self.participants = list(dict.fromkeys(self.person.values()))
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name, _ in self.participants:
            for word in words_of(name):
                if len(word) > 1 and word.isalpha() and not is_stop_word(word):
                    self._by_word[word].append(name)

    def named_in(self, text: str) -> list[str]:
        """The participants whose names share a word with the text, those that share most first."""
        words = self._by_word.keys() & words_of(text) if self._by_word else ()
        if not words:
            return []
        return [
            name for name, _ in Counter(n for w in sorted(words) for n in self._by_word[w]).most_common(_MOST_NAMES)
        ]
