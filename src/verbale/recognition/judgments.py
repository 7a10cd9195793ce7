"""Who is who in a judgment, from the section that a name is in and the words around it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from verbale.core.records import Document, Event, Filler, Mention
from verbale.core.schema import Schema
from verbale.core.words import words_of
from verbale.normalising.reading import pattern
from verbale.recognition.sections import DECISION, HEADER, REASONS, SIGNATURES, TYPES, sections_of

EVENT = "judgment"
COURT, JUDGE, PARTY, COUNSEL, AMOUNT, LAW = ROLES = "COURT", "JUDGE", "PARTY", "COUNSEL", "AMOUNT", "LAW_APPLIED"
_OTHER = "other"  # clerks, prosecutors, experts and those who act for a company

_TITLES = r"(?:\W{1,4}(?:dott|dr|ssa|dottor|dottoressa|prof|sig|ra|signor|signora|mr|mrs|ms|on|ing))*\W{0,6}$"
_BENCH = (
    r"president[ei]|giudic[ei](?: (?:unico|monocratico|onorario|istruttore|di pace|del lavoro))?|consiglier[ei]"
    r"|relat(?:ore|rice)|redat(?:tore|trice)|estensore|magistrat[oi]|g\.?o\.?[tp]|judge|justice"
)
_SIDES = (
    r"att(?:or[ei]|ric[ei])|convenut[oaie]|(?:contro)?ricorrent[ei]|resistent[ei]|appellant[ei]|appellat[oaie]"
    r"|opponent[ei]|oppost[oa]|imputat[oaie]|intimat[oaie]|parte civile|claimants?|plaintiffs?|defendants?|appellants?"
    r"|respondents?"
)
_BEFORE = {
    _OTHER: r"cancelliere|segretari[oa]|funzionario|procuratore(?: \w+)?|pubblico ministero|p\.?m|ctu|teste"
    r"|rappresentante(?: legale| pro tempore| p\.t)?|sindaco(?: pro tempore| p\.t)?|amministratore(?: \w+)?",
    COUNSEL: r"avv(?:\.t[oi]|\.ssa|ocat[oaie]|ocatessa)?(?: dello stato)?|difensor[ei]"
    r"|counsel|instructed by|represented by",
    JUDGE: _BENCH,
    PARTY: rf"{_SIDES}|(?:propost|promoss)[oaie] da(?:l|lla)?|vertent[ei] tra(?: il| la)?",
}
_LEADS = {role: pattern(rf"\b(?:{words}){_TITLES}") for role, words in _BEFORE.items()}
_FOLLOWS = {
    JUDGE: pattern(rf"[\x20\t,(–-]{{1,40}}(?:rel\. )?(?:{_BENCH})\b"),
    COUNSEL: pattern(r",? (?:del foro|[QK]C\b|\(instructed)"),
    PARTY: pattern(rf"\W{{1,8}}(?:{_SIDES})\b"),
}
_DEFENDED = pattern(r"[^\n]{0,60}?\b(?:rappresentat[oaie] e difes|difes[oaie] da|con il patrocinio|in persona del)")
_OPPOSED = pattern(
    rf"(?:\b(?:contro|tra|fra|nei confronti d\w+|between|v)|\n\W*(?:e|da|and))(?: (?:il|la|l'))?{_TITLES}"
)
_LISTED = pattern(r"(?:\s?\([^)]{0,40}\))?[\s,]{0,4}(?:(?:ed?|and) )?(?:(?:il|la) |l')?(?:(?:dott|ssa|dr)\. ?)*")
_COURTS = pattern(
    r"\b(?:tribunal|corte|court|giudice di pace|consiglio di stato|cassazione|commissione tributaria|tar\b)"
)
_OPENS = pattern(r"(?:^|[\n.]|popolo italiano|motivi)\s*(?:(?:il|la|in the|the) )?$")
_GOVERNED = pattern(r"\b(?:al|dal|del)(?:la)?\s*$")  # as is the court below
_SEAT = pattern(r"\b(?:sede|camera di consiglio) del(?:la)?\s*$")
_NEAR = 70


def read_judgment(document: Document, schema: Schema) -> Document:
    """Each mention's `meta` gains its `section`. Roles that are still unchecked get filled, and named there too."""
    sections = sections_of(document)
    titles = {section.start for section in sections if section.type not in (HEADER, SIGNATURES)}
    mentions = [replace(m, meta=dict(m.meta)) for m in document.mentions or [] if m.start not in titles]
    for mention in mentions if sections else []:
        mention.meta["section"] = sections[bisect_right(sections, mention.start, key=lambda s: s.start) - 1].type
    document = replace(
        document, mentions=mentions, sections=[s for s in document.sections if s.type not in TYPES] + sections
    )
    headings = {role: schema.heading(f"{EVENT}.{role}") for role in ROLES}
    if not (wanted := [role for role in ROLES if headings[role] in document.unchecked]):
        return document
    found = _fillers(document.text, mentions)
    roles: dict[str, list[Filler]] = {role: [[document.span(m.start, m.end)] for m in found[role]] for role in wanted}
    own = next((event for event in document.events or [] if event.type == EVENT), Event(EVENT, f"{document.id}/0"))
    events = [event for event in document.events or [] if event is not own]
    if own.roles or any(roles.values()):
        events.insert(0, replace(own, roles=own.roles | roles))
    return replace(document, events=events, unchecked=[h for h in document.unchecked if h not in headings.values()])


def _fillers(text: str, mentions: Sequence[Mention]) -> dict[str, list[Mention]]:
    """One mention for each name, where it first shows its role. "Rossi" is the one "Mario Rossi" that has a role."""
    names = [mention for mention in mentions if mention.type in ("PER", "ORG")]
    found: dict[str, list[Mention]] = {role: [] for role in (*ROLES, _OTHER)}
    holders: dict[str, list[tuple[frozenset[str], str, str]]] = {}  # by word: a name's words, its type and its role

    def roles_of(mention: Mention) -> set[str]:
        words = frozenset(words_of(mention.text))
        rarest = min((holders.get(word, []) for word in words), key=len, default=[])
        return {role for own, kind, role in rarest if words <= own and kind == mention.type}

    for mention, role in _cued(text, names):
        if role not in roles_of(mention) and not (role == COURT and found[COURT]):
            found[role].append(mention)
            for word in (words := frozenset(words_of(mention.text))):
                holders.setdefault(word, []).append((words, mention.type, role))
    for mention in names:
        if len(roles := roles_of(mention)) == 1 and _OTHER not in roles:
            mention.meta["role"] = roles.pop()
    found[AMOUNT] = [m for m in mentions if m.type == "MONEY" and m.meta.get("section") == DECISION]
    laws = [m for m in mentions if m.type == "LAW" and m.normalised and m.meta.get("section") in (REASONS, DECISION)]
    found[LAW] = list({law.normalised.value: law for law in reversed(laws) if law.normalised}.values())[::-1]
    return found


def _cued(text: str, names: Sequence[Mention]) -> Iterator[tuple[Mention, str]]:
    """A name in a list takes the role of the one before it."""
    role, reached = None, 0
    for mention in names:
        can_inherit = role == PARTY or (mention.type == "PER" and role != COURT)
        is_listed = can_inherit and _LISTED.fullmatch(text, reached, mention.start)
        role, reached = _cue(text, mention, role if is_listed else None), mention.end
        if role and (mention.type == "PER" or role in (COURT, PARTY)):
            yield mention, role


def _cue(text: str, mention: Mention, listed: str | None) -> str | None:
    """The body also names the judges and the parties of other cases, so judges are taken only from around it."""
    section, before = mention.meta.get("section", HEADER), text[max(mention.start - _NEAR, 0) : mention.start]
    if mention.type == "ORG" and _COURTS.search(mention.text):
        is_own = _SEAT.search(before) or (_OPENS.search(before) and not _GOVERNED.search(before))
        return COURT if section in (HEADER, DECISION, SIGNATURES) and is_own else None
    leading = [role for role, lead in _LEADS.items() if lead.search(before)]
    following = [role for role, follows in _FOLLOWS.items() if follows.match(text, mention.end)]
    for role in [*({COUNSEL} & {*following}), *leading, *([listed] if listed else []), *following]:
        if role != JUDGE or (mention.type == "PER" and section in (HEADER, DECISION, SIGNATURES)):
            return role
    return PARTY if section == HEADER and (_OPPOSED.search(before) or _DEFENDED.match(text, mention.end)) else None
