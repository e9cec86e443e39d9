"""The stored form of a session's entries, and the hash chain over it.

Seals that players hold depend on every byte of this form. To change it, add a version and keep reading
the old ones: stored bodies are never rewritten.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from club.domain.competitions.scope import clean_competition
from club.domain.money.amounts import Stake, parse_currency
from club.domain.players.names import clean_name, clean_party, clean_text, distinct
from club.domain.sealing import Unreadable, canonical, link_hash
from club.domain.sessions import entries as e
from club.domain.sessions.first_keys import FIRST_KEYS
from engine import KITTY, Refusal, Rules, Why, preset
from engine.transfers import Event, Feat, Transfer, transfer
from engine.wording.messages import msg

VERSION = 2  # it added the kinds `relaid` and `competition`, and a booking's pictures; all else is still form 1
SEAL_LENGTH = 12
RULES_DIGEST = re.compile(r'"rules":"([0-9a-f]{64})"')  # within a body

_KINDS: dict[str, Any] = {
    "opened": e.Opened,
    "retitled": e.Retitled,
    "competition": e.CompetitionSet,
    "terms": e.TermsSet,
    "adjusted": e.Adjusted,
    "booked": e.Booked,
    "amended": e.Amended,
    "repriced": e.Repriced,
    "restored": e.Restored,
    "voided": e.Voided,
    "undone": e.Undone,
    "relaid": e.Relaid,
    "noted": e.Noted,
    "disputed": e.Disputed,
    "resolved": e.Resolved,
}
KIND_NAMES = {kind: name for name, kind in _KINDS.items()}

T = TypeVar("T")
RulesByDigest = Callable[[str], Rules]


class Link(NamedTuple):
    """A stored body with its hash."""

    body: str
    hash: str


class Archive(NamedTuple):
    """A session's chain exactly as it is stored."""

    links: Sequence[Link]
    rule_sets: Sequence[Link]
    names: Mapping[str, str]  # as booked, to as now

    def entries(self) -> Iterator[e.Entry]:
        """Yields the entries, under the names that the players have now. Raises `Unreadable`."""
        rules = {link.hash: link.body for link in self.rule_sets}
        for link in self.links:
            yield e.renamed(decode(link.body, lambda digest: decode_rules(rules[digest])), self.names)


def seal_of(digest: str) -> str:
    """Returns the start of a hash as users see it, such as `3f9a-12bc-77de`."""
    return "-".join(digest[at : at + 4] for at in range(0, SEAL_LENGTH, 4))


def parse_seal(text: str) -> str:
    """Returns the hex digits of a seal that was typed."""
    digits = re.sub(r"[\s-]", "", text.lower())
    if not re.fullmatch(f"[0-9a-f]{{{SEAL_LENGTH},64}}", digits):
        raise Refusal(msg("that is not a seal; copy it from a summary, where it looks like 3f9a-12bc-77de"))
    return digits


def rules_link(rules: Rules) -> Link:
    """Returns a whole rule set as it is stored, with the digest by which entries name it."""
    return _rules_link(rules.name, rules.based_on, rules)


@lru_cache(maxsize=256)
def _rules_link(name: str, based_on: str, rules: Rules) -> Link:
    # A later key is left out while it has its preset's value, so that adding one changes no digest.
    settings = {key: value for key, value in rules.settings if key in FIRST_KEYS or key in rules.changes}
    body = canonical({"name": name, "based_on": based_on, "settings": settings})
    return Link(body, link_hash("", body))


@lru_cache(maxsize=256)
def decode_rules(body: str) -> Rules:
    """Returns the rules that a stored rule set holds. Raises `Unreadable`."""
    try:
        data = json.loads(body)
        # A key that a later release adds takes its value from the preset.
        base = preset(data["based_on"])
        return Rules(_text(data["name"]), base.name, base.settings).changed(data["settings"])
    except (ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
        cause = error.message if isinstance(error, Refusal) else str(error)
        raise Unreadable(msg("a rule set cannot be read ({cause})", cause=cause)) from error


def encode_terms(terms: e.Terms) -> dict[str, object]:
    return {"rules": rules_link(terms.rules).hash, "stake": terms.stake}


def decode_terms(data: dict[str, Any], rules: RulesByDigest) -> e.Terms:
    return e.Terms(rules(data["rules"]), _stake(data["stake"]))


def marker(kind: type[e.Change]) -> str:
    """Returns text that the body of every entry of that kind has, to find them without decoding the rest."""
    return f'"kind":"{KIND_NAMES[kind]}"'


def encode(entry: e.Entry) -> str:
    """Returns the body to store for an entry."""
    change = entry.change
    data: dict[str, object] = {"v": 1, "kind": KIND_NAMES[type(change)], "at": entry.at, "by": entry.by}
    data["reason"] = entry.reason
    if isinstance(change, e.OfDeal):
        data["deal"] = change.number
    if isinstance(change, e.Opened | e.Retitled):
        data |= {"title": change.title, "date": change.day.isoformat()}
    if isinstance(change, e.Opened | e.TermsSet | e.Voided | e.Undone):
        data |= encode_terms(change.terms)
    if isinstance(change, e.Adjusted):
        data |= {"water": list(change.water.items()), "stake": change.stake, "corrects": change.corrects}
    if isinstance(change, e.Booked | e.Amended):
        deal = change.deal
        data |= encode_terms(deal.terms)
        data["hands"] = list(deal.lines.items())
        data["transfers"] = list(map(_transfer_fields, deal.transfers))
        data["events"] = deal.events
    if isinstance(change, e.Booked) and change.phones:
        data["phones"] = change.phones
    if isinstance(change, e.Booked) and change.photographed:
        data |= {"v": VERSION, "pictures": change.photographed.digests, "circle": change.photographed.circle}
    if isinstance(change, e.Relaid):
        data |= {"v": VERSION, "player": change.player, "before": change.before, "after": change.after}
        data["misdeal"] = change.misdeal
    if isinstance(change, e.CompetitionSet):
        data |= {"v": VERSION, "name": change.name}
    return canonical(data)


def _transfer_fields(paid: Transfer) -> tuple[object, ...]:
    """Returns a transfer as it is stored. The order is sealed, and `_transfer` reads it back."""
    reason = paid.reason
    return paid.payer, paid.payee, paid.water, reason.why, reason.row, reason.key, reason.holder, *reason.figures


def decode(body: str, rules: RulesByDigest) -> e.Entry:
    """Returns the entry that a body holds, or raises `Unreadable`.

    Every field is checked, since a body may come from a file. The stored fields are not those of the classes, so
    pydantic would need a second model of each.
    """
    try:
        data = json.loads(body)
        if data["v"] not in range(1, VERSION + 1):
            raise Refusal(msg("it is in form {form}, from a newer release; upgrade club", form=repr(data["v"])))
        datetime.fromisoformat(data["at"])
        return e.Entry(_change(data, rules), _text(data["reason"]), _text(data["at"]), _text(data["by"]))
    except (ValueError, LookupError, TypeError, Refusal) as error:
        cause = f"{type(error).__name__}: {str(error)[:120]!r}"  # for whoever repairs it, so it stays as Python has it
        raise Unreadable(msg("an entry cannot be read ({cause})", cause=cause)) from error


def _change(data: dict[str, Any], rules: RulesByDigest) -> e.Change:
    kind = _KINDS[data["kind"]]
    change: e.Change
    match kind:
        case e.Booked:
            change = e.Booked(_number(data), _deal(data, rules), _phones(data), _photographed(data))
        case e.Amended | e.Repriced | e.Restored:
            change = kind(_number(data), _deal(data, rules))
        case e.Voided | e.Undone:
            change = kind(_number(data), decode_terms(data, rules))
        case e.Opened:
            change = e.Opened(_text(data["title"]), date.fromisoformat(data["date"]), decode_terms(data, rules))
        case e.Retitled:
            change = e.Retitled(_text(data["title"]), date.fromisoformat(data["date"]))
        case e.CompetitionSet:
            change = e.CompetitionSet(_same(data["name"], clean_competition(_text(data["name"]))))
        case e.TermsSet:
            change = e.TermsSet(decode_terms(data, rules))
        case e.Adjusted:
            water = {_same(party, clean_party(party)): _whole(amount) for party, amount in data["water"]}
            _same(sum(water.values()), 0)
            change = e.Adjusted(water, _stake(data["stake"]), _whole(data["corrects"], 0))
        case e.Relaid:
            (player,) = _players((data["player"],))
            before, after = (None if hand is None else _text(hand) for hand in (data["before"], data["after"]))
            change = e.Relaid(_number(data), player, before, after, _same(data["misdeal"] is True, data["misdeal"]))
        case _:
            change = kind(_number(data))
    return change


def _number(data: dict[str, Any]) -> int:
    return _whole(data["deal"], 1)


def _photographed(data: dict[str, Any]) -> e.Photographed | None:
    if "pictures" not in data:
        return None
    digests, circle = tuple(map(_text, data["pictures"])), tuple(_whole(seat, 0) for seat in data["circle"])
    _same(sorted(circle), list(range(len(data["hands"]))))
    _same(all(re.fullmatch("[0-9a-f]{64}", digest) for digest in digests), True)  # each names a file
    return e.Photographed(digests, circle)


def _phones(data: dict[str, Any]) -> tuple[int, ...]:
    if "phones" not in data:
        return ()
    seats = tuple(seat for seat in range(len(data["hands"])) if seat in data["phones"])
    return _same(seats, tuple(data["phones"]))


def _deal(data: dict[str, Any], rules: RulesByDigest) -> e.Deal:
    names, hands = zip(*data["hands"], strict=True)
    players = _players(names)
    transfers = tuple([_transfer(*fields) for fields in data["transfers"]])
    events = tuple([_event(*fields) for fields in data["events"]])
    named = {t.payer for t in transfers} | {t.payee for t in transfers} | {event.player for event in events}
    if named - {KITTY, *players} or not "".join(hands).isprintable():
        raise ValueError("it names someone who is not in the deal")
    return e.Deal(players, hands, decode_terms(data, rules), transfers, events)


@lru_cache(maxsize=4096)
def _players(names: tuple[str, ...]) -> tuple[str, ...]:
    return _same(names, distinct(map(clean_name, names)))


@lru_cache(maxsize=16_384, typed=True)
def _transfer(payer: str, payee: str, water: int, why: str, row: str, key: str, holder: str, *figures: int) -> Transfer:
    numbers = tuple(map(_whole, figures))
    return transfer(payer, payee, _whole(water, 1), Why(why), _text(row), _text(key), _text(holder), numbers)


@lru_cache(maxsize=4096)
def _event(feat: str, player: str, detail: str) -> Event:
    return Event(Feat(feat), player, _text(detail))


def _stake(data: Any) -> Stake | None:
    if data is None:
        return None
    amount, currency = data
    return Stake(_whole(amount, 1), _same(currency, parse_currency(_text(currency))))


@lru_cache(maxsize=256)
def _text(value: str) -> str:
    return _same(value, clean_text(value, msg("its text")))


def _whole(value: object, least: int = -(2**62)) -> int:
    if type(value) is not int or not least <= value < 2**62:
        raise ValueError("a number is out of range")
    return value


def _same(value: T, expected: T) -> T:
    if value != expected:
        raise ValueError("a value is not in its canonical form")
    return value
