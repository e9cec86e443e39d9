"""The stored form of the club's entries. Forms 2 and 3 use each change's own field names, so those never change."""

import json
from collections.abc import Container
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from club.domain.books import club_entries as c
from club.domain.sealing import Unreadable, canonical
from engine.wording.messages import msg

VERSION = 3
IDENTITY_LENGTH = 20

_KINDS: dict[str, type[c.ClubChange]] = {
    **dict.fromkeys(c.Kind, c.MoneyMoved),
    **dict.fromkeys(("posted", "agreed", "chosen"), c.Outdated),
    "struck": c.Struck,
    "plan": c.PlanStored,
    "purse": c.PurseSet,
    "left": c.Left,
    "holder": c.HolderNamed,
    "pay-to": c.PayToSet,
    "joined": c.Joined,
    "recognised": c.Recognised,
    "renamed": c.Renamed,
    "retired": c.Retired,
    "merged": c.Merged,
    "unmerged": c.Unmerged,
    "opened": c.SessionOpened,
    "same-night": c.SessionRecognised,
    "seated": c.Seated,
    "origin": c.OriginSet,
    "seats": c.SeatsSet,
    "bank": c.BankSet,
    "ended": c.EndedSet,
    "removed": c.SessionRemoved,
    "ranking": c.RankingSet,
}
_KIND_NAMES = {change: name for name, change in _KINDS.items()}


def kind_of(change: c.ClubChange) -> str:
    """Returns the `kind` under which a change is stored."""
    return change.kind.value if isinstance(change, c.MoneyMoved) else _KIND_NAMES[type(change)]


def kinds_of(changes: Container[type]) -> list[str]:
    """Returns every `kind` under which those changes may be stored. Form 1 had one for any change to a player."""
    kinds = [*_KINDS.items(), ("player", c.Renamed), ("player", c.Retired), ("player", c.Merged)]
    return [str(kind) for kind, change in kinds if change in changes]


def encode(entry: c.ClubEntry) -> str:
    """Returns the body to store. It is written without pydantic, so that no upgrade can change a sealed byte."""
    change = entry.change
    fields = dict(vars(change))
    if isinstance(change, c.MoneyMoved):
        fields |= {"postings": [posting._asdict() for posting in change.postings], "day": change.day.isoformat()}
    envelope = {"v": VERSION, "kind": kind_of(change), "at": entry.at, "by": entry.by, "identity": entry.identity}
    return canonical(fields | envelope)


def identified(body: str, digest: str) -> c.ClubEntry:
    """Returns the entry with an identity. Forms 1 and 2 stored none, so theirs comes from their hash."""
    entry = decode(body)
    return entry if entry.identity else replace(entry, identity=digest[:IDENTITY_LENGTH])


@lru_cache(maxsize=65_536)
def decode(body: str) -> c.ClubEntry:
    """Returns the entry that a body of any form holds. Raises `Unreadable`."""
    try:
        fields = json.loads(body)
        version, kind, at, by = (fields.pop(key) for key in ("v", "kind", "at", "by"))
        identity = fields.pop("identity", "")
        change = _form_1(kind, fields, at) if version == 1 else _change(kind, fields)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(msg("a club entry cannot be read ({cause})", cause=_cause(error)[:120])) from error
    return c.ClubEntry(change, at, by, identity)


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return ": ".join(map(str, (*first["loc"], first["msg"])))


def _change(kind: str, fields: dict[str, Any]) -> c.ClubChange:
    """Reads the fields of form 2 or 3. One that is unknown, or not of the type that its class gives, is refused."""
    if _KINDS[kind] is c.Outdated:
        return c.Outdated()
    if _KINDS[kind] is c.MoneyMoved:
        fields["kind"] = kind
    if "nights" in fields:  # as release 1.1.0 wrote the label
        label = _label(fields.pop("nights"))
        fields["sessions"] = fields.pop("evening", ()) or label
    return _adapter(kind).validate_json(json.dumps(fields), strict=True, extra="forbid")


@cache
def _adapter(kind: str) -> TypeAdapter[c.ClubChange]:
    """Builds a kind's reader when it is first needed, since start-up reads few kinds."""
    return TypeAdapter(_KINDS[kind])


def _label(nights: list[list[int]]) -> tuple[int, ...]:
    """Returns the label for an old entry's amounts by session, where 0 is no session. Only a lone one is a label."""
    return (nights[0][0],) if len(nights) == 1 and nights[0][0] else ()


def _form_1(kind: str, fields: dict[str, Any], at: str) -> c.ClubChange:
    """Reads form 1, where money had two sides in place of postings, and one kind made any change to a player."""
    match fields:
        case {"payer": payer, "payee": payee, "amount": amount, "currency": currency}:
            postings = c.between(c.Kind(kind), payer, payee, amount, currency)
            day = date.fromisoformat(at[:10])
            return c.MoneyMoved(postings, c.Kind(kind), day, fields["reason"], _label(fields["nights"]))
        case {"player": player, "set": {"name": name}}:
            return c.Renamed(player, name)
        case {"player": player, "set": {"retired": retired}}:
            return c.Retired(player, retired)
        case {"player": player, "set": {"merged_into": into}}:
            return c.Merged(player, into)
    return _change(kind, fields)
