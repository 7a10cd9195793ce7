"""Labelled text from invented sentences. `[LOC Roma]` marks a name, and `{city}` is a slot, filled anew each time."""

import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import yaml
from faker import Faker
from faker.providers.address.it_IT import Provider as ItalianPlaces

from verbale.core.records import Document, Mention

_TEXTS = Path(__file__).parent / "texts"
_MARK = re.compile(r"\[([A-Z_]+) ([^\]]+)\]|\{(\w+)\}")
_ABROAD = ["en_US", "en_GB", "de_DE", "fr_FR", "es_ES", "pt_BR", "pl_PL", "sv_SE", "tr_TR", "nl_NL"]
_COMPANY_FORMS = ["S.p.A.", "S.r.l.", "s.r.l.", "SpA", "srl", "s.n.c.", "S.a.s.", "S.P.A.", "Group"]
_TRADES = ["", "", "Costruzioni ", "Immobiliare ", "Trasporti ", "Assicurazioni ", "Officine ", "Farmaceutici "]


class Inventor:
    def __init__(self, rng: random.Random) -> None:
        self._rng, self._home, self._abroad = rng, Faker("it_IT"), [Faker(locale) for locale in _ABROAD]
        for faker in (self._home, *self._abroad):
            faker.seed_instance(rng.getrandbits(32))
        home, towns = self._home, sorted(ItalianPlaces.cities)
        self._slots: dict[str, tuple[str, Callable[[], str]]] = {
            "person": ("PER", self._person),
            "official": ("PER", self._official),
            "first": ("PER", home.first_name),
            "surname": ("PER", home.last_name),
            "initials": ("PER", lambda: f"{home.first_name()[0]}.{home.last_name()[0]}."),
            "foreigner": ("PER", lambda: f"{(faker := rng.choice(self._abroad)).first_name()} {faker.last_name()}"),
            "foreign_surname": ("PER", lambda: rng.choice(self._abroad).last_name()),
            "town": ("LOC", lambda: re.sub(r" (Di|Del|Della|Sul|In|Al) ", lambda m: m[0].lower(), rng.choice(towns))),
            "company": ("ORG", self._company),
        }
        for label, pools in yaml.safe_load((_TEXTS / "pools.yaml").read_bytes()).items():
            self._slots |= {slot: (label, partial(rng.choice, names.split("; "))) for slot, names in pools.items()}

    def sentences(self, topic: str) -> Iterator[Document]:
        """Each sentence of a file in `texts`, once."""
        return map(self._filled, (_TEXTS / f"{topic}.txt").read_text(encoding="utf-8").splitlines())

    def _filled(self, line: str) -> Document:
        text, mentions, at = "", [], 0
        for mark in _MARK.finditer(line):
            label, name = (self._slots[mark[3]][0], self._slots[mark[3]][1]()) if mark[3] else mark.group(1, 2)
            text += line[at : mark.start()]
            if not text or text.endswith(". "):
                name = name[0].upper() + name[1:]
            mentions.append(Mention(name, len(text), len(text) + len(name), type=label))
            text, at = text + name, mark.end()
        return Document("", text + line[at:], mentions=mentions)

    def _person(self) -> str:
        first, last = self._home.first_name(), self._home.last_name()
        forms = [f"{first} {last}", f"{first} {last.upper()}", f"{first[0]}. {last}"]
        return self._rng.choices(forms, [14, 1, 1])[0]

    def _official(self) -> str:
        """A name as registers write it."""
        first, last = self._home.first_name(), self._home.last_name()
        forms = [f"{last} {first}".upper(), f"{first} {last}".upper(), f"{last.upper()} {first}", f"{last} {first}"]
        return self._rng.choice(forms)

    def _company(self) -> str:
        name = f"{self._rng.choice(_TRADES)}{self._home.last_name()} {self._rng.choice(_COMPANY_FORMS)}"
        return name.upper() if self._rng.random() < 0.25 else name
