"""Any number of invented facts with a variety like Wikidata's, in random order.

There is an entity for every eight facts: people, places and works. Half of their words are Faker's, from 16 locales;
the others are drawn from a letter-trigram model of those, so most are seen nowhere else. One in five has a description.
Objects are entities (45%), random identifiers under 2,000 relations (25%), dates (15%), numbers (10%) and phrases (5%).
"""

import random
import string
from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from faker import Faker

# ruff: noqa: SIM905 (lists of words are shorter so)
LOCALES = "en_US it_IT de_DE fr_FR es_ES pt_BR pl_PL nl_NL sv_SE cs_CZ tr_TR fi_FI hu_HU ro_RO id_ID en_IN".split()
LINKS = (
    "instance of, country, author, located in the administrative territorial entity, occupation, place of birth, "
    "country of citizenship, cast member, published in, main subject, part of, genre, educated at, employer, director, "
    "member of sports team, award received, position held, place of death, performer, shares border with, follows, "
    "followed by, parent taxon, creator, collection, owned by, named after, spouse, father, mother, child, sibling, "
    "publisher, record label, screenwriter, composer, headquarters location, founded by, member of political party"
).split(", ")
DATES = "date of birth, publication date, date of death, inception, start time, end time, point in time".split(", ")
NUMBERS = "population, elevation above sea level, area, height, mass, duration, number of pages, length".split(", ")


class Inventor:
    def __init__(self) -> None:
        self.rng = random.Random(0)
        Faker.seed(0)
        pools = defaultdict(set)
        for faker in map(Faker, LOCALES):
            for kind in ("first_name", "last_name", "city", "word", "job"):
                with suppress(AttributeError):
                    pools[kind].update(" ".join(getattr(faker, kind)().split()) for _ in range(3_000))
        self.pools = {kind: sorted(pool) for kind, pool in pools.items()}
        self.letters = defaultdict(list)
        for name in self.pools["last_name"] + self.pools["city"]:
            for at, letter in enumerate(f"{name}$"):
                self.letters[f"^^{name}"[at : at + 2]].append(letter)

    def pick(self, kind: str) -> str:
        return self.rng.choice(self.pools[kind])

    def name(self, kind: str) -> str:
        if self.rng.random() < 0.5:
            return self.pick(kind)
        word = "^^"
        while word[-1] not in "$ " and len(word) < 16:
            word += self.rng.choice(self.letters[word[-2:]])
        return word.strip("^$ ") or self.pick(kind)

    def phrase(self) -> str:
        return f"{self.pick('job').lower()} from {self.pick('city')}"

    def entity(self) -> str:
        if (draw := self.rng.random()) < 0.5:
            label = f"{self.pick('first_name')} {self.name('last_name')}"
        elif draw < 0.7:
            label = self.name("city")
        else:
            label = " ".join([self.name("last_name"), *self.rng.choices(self.pools["word"], k=self.rng.randint(1, 5))])
        return f"{label} ({self.phrase()})" if self.rng.random() < 0.2 else label

    def skewed(self, items: list[str]) -> str:
        """By Zipf's law."""
        return items[int((len(items) + 1) ** self.rng.random()) - 1]


def write_facts(path: Path, count: int) -> None:
    inventor = Inventor()
    rng, skewed = inventor.rng, inventor.skewed
    entities = [inventor.entity() for _ in range(count // 8)]
    weights = list(accumulate(rng.lognormvariate(0, 1) for _ in entities))
    alphabets = [string.digits] * 3 + [string.digits + string.ascii_lowercase]
    registers = [f"{inventor.name('last_name')} {inventor.pick('word')} ID" for _ in range(2_000)]
    forms = {register: (rng.choice(alphabets), rng.randint(5, 10)) for register in registers}
    draft = path.with_suffix(".part")
    with draft.open("w", encoding="utf-8") as file:
        for subject in rng.choices(entities, cum_weights=weights, k=count):
            if (draw := rng.random()) < 0.45:
                relation, object = skewed(LINKS), skewed(entities) if draw < 0.3 else rng.choice(entities)
            elif draw < 0.7:
                alphabet, length = forms[relation := skewed(registers)]
                object = "".join(rng.choices(alphabet, k=length))
            elif draw < 0.85:
                year, month, day = rng.randrange(1700, 2025), rng.randrange(1, 13), rng.randrange(1, 29)
                relation, object = skewed(DATES), f"{year}-{month:02}-{day:02}"
            elif draw < 0.95:
                relation, object = skewed(NUMBERS), f"{10 ** (rng.random() * 6):.{rng.randrange(3)}f}"
            else:
                relation, object = "description", inventor.phrase()
            file.write(f"{subject}\t{relation}\t{object}\n")
    draft.replace(path)
