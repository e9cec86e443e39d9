"""Makes the entries that put a session right, and reads what users type for them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum, auto

from club.domain.competitions.scope import clean_competition
from club.domain.money.amounts import Stake
from club.domain.players.names import clean_name, clean_party, clean_reason, clean_text, distinct, name_key, printable
from club.domain.sessions import entries as e
from club.domain.sessions.session import Adjustment, BookedDeal, Session, SessionHeader, no_such_deal
from engine import DealError, Refusal, Rules
from engine.notation.keyboards import narrow
from engine.wording.messages import joined, msg

_SHARE = re.compile(r"(.*?)[ :]*([+-] ?[0-9]{1,9}|(?<= )0) *")
# Histories hold this English, so it must not be reworded.
_SHEET_REASON = msg("as the sheet has it")
_UNDO_REASON = msg("to be typed again")
BROUGHT_BACK = msg("brought back after an undo")


def amend(booked: BookedDeal, hands: Mapping[str, str], reason: str) -> e.Entry:
    """Returns the entry that gives a deal other hands, scored on its own terms."""
    return e.Entry(e.Amended(booked.number, e.score_deal(hands, booked.terms)), clean_reason(reason))


def void(booked: BookedDeal, reason: str) -> e.Entry:
    return e.Entry(e.Voided(booked.number, booked.terms), clean_reason(reason))


def bring_back(booked: BookedDeal, reason: str) -> e.Entry:
    """Returns the entry that restores a void deal's last hands, on the terms that it has now."""
    if booked.deal:
        raise Refusal(msg("deal {number} is not void; amend it to change it", number=booked.number))
    if not booked.versions:
        raise Refusal(msg("deal {number} never had hands; amend it to give it some", number=booked.number))
    deal = booked.versions[-1]
    if deal.terms != booked.terms:
        deal = e.score_deal(deal.lines, booked.terms)
    return e.Entry(e.Restored(booked.number, deal), clean_reason(reason))


def undo(booked: BookedDeal) -> e.Entry:
    return e.Entry(e.Undone(booked.number, booked.terms), str(_UNDO_REASON))


def void_on_sheet(number: int, terms: e.Terms) -> e.Entry:
    """Returns the entry for a deal that a sheet marks as void, which gives no reason."""
    return e.Entry(e.Voided(number, terms), str(_SHEET_REASON))


def shown_reason(entry: e.Entry) -> str:
    """Returns an entry's reason to show. Users' own words stay as they are, but club's can be translated."""
    if isinstance(entry.change, e.Undone) and entry.reason == _UNDO_REASON:
        return _UNDO_REASON
    if isinstance(entry.change, e.Voided) and entry.reason == _SHEET_REASON:
        return _SHEET_REASON
    if isinstance(entry.change, e.Booked) and entry.reason == BROUGHT_BACK:
        return BROUGHT_BACK
    return entry.reason


def remark(kind: type[e.Noted | e.Disputed | e.Resolved], number: int, text: str) -> e.Entry:
    """Returns the entry for a note on a deal, a dispute, or its resolution."""
    if not (text := clean_text(text, msg("the note"))):
        raise Refusal(msg("the note is empty; write a few words"))
    return e.Entry(kind(number), text)


def adjust(head: SessionHeader, shares: str, reason: str) -> e.Entry:
    """Returns the entry that moves water as `Ann +5, Ben -5` says, at the stake in force."""
    return e.Entry(e.Adjusted(parse_shares(shares), head.terms.stake), clean_reason(reason))


def parse_shares(text: str) -> dict[str, int]:
    """Reads `Ann +5, Ben -5`, which must sum to zero."""
    names, amounts = [], []
    for part in filter(str.strip, re.split("[,，]", text)):
        if not (share := _SHARE.fullmatch(narrow(part))):
            shown = printable(part.strip())[:60]
            raise Refusal(msg("'{text}' is not a name and signed water; write Ann +5, Ben -5", text=shown))
        names.append(clean_party(part[: share.end(1)]))
        amounts.append(int(share[2].replace(" ", "")))
    if off := sum(amounts):
        raise Refusal(msg("the water is off by {off}: it must sum to 0; the kitty can take the rest", off=abs(off)))
    if not any(amounts):
        raise Refusal(msg("this moves no water; write it as Ann +5, Ben -5"))
    return dict(zip(distinct(names), amounts, strict=True))


def parse_seats(lines: Iterable[str]) -> dict[str, str]:
    """Reads lines of `Name: hand`."""
    seats = [re.split("[:：]", line, maxsplit=1) for line in lines if line.strip()]
    if any(len(seat) < 2 for seat in seats):
        raise Refusal(msg("a line has no colon; write Name: hand"))
    return dict(zip(distinct(clean_name(name) for name, _ in seats), (hand for _, hand in seats), strict=True))


def parse_two_seats(text: str, names: Sequence[str]) -> tuple[str, str]:
    """Reads `Ann, Ben` or `1 2` as two of those players."""
    known = {word: name for at, name in enumerate(names, 1) for word in (str(at), name_key(name))}
    match [known.get(name_key(word)) for word in text.split("," if "," in text else None)]:
        case [str(one), str(other)] if one != other:
            return one, other
    raise Refusal(msg("name two of the seats, as {names}", names=joined(names[:2])))


def retitle(head: SessionHeader, title: str, day: date, competition: str, reason: str) -> list[e.Entry]:
    """Returns the entries that change the title, the date or the competition. An empty title keeps the old one."""
    changes: list[e.Change] = []
    if (new := e.Retitled(clean_text(title, msg("the title")) or head.title, day)) != e.Retitled(head.title, head.day):
        changes.append(new)
    if (name := clean_competition(competition)) != head.competition:
        changes.append(e.CompetitionSet(name))
    if not changes:
        raise Refusal(msg("the title, date and competition are already so; give a new one"))
    return [e.Entry(change, clean_reason(reason)) for change in changes]


def parse_range(text: str, head: SessionHeader) -> range:
    """Reads `3-7`, `3-`, `3` or `all` as deal numbers that the session has."""
    match = re.fullmatch(r"([0-9]{1,9})(?:(-|\.\.|to)([0-9]{0,9}))?|all", narrow(text).lower().replace(" ", ""))
    if not match:
        raise Refusal(msg("'{text}' is not a range of deals; write 3-7, 3 or all", text=printable(text)[:40]))
    start, dash, end = match.groups()
    first = int(start or 1)
    is_one_deal = start and not dash
    last = first if is_one_deal else int(end or head.last_deal)
    for number in (first, last):
        if not 1 <= number <= head.last_deal:
            raise no_such_deal(number, head)
    return range(min(first, last), max(first, last) + 1)


class Keep(Enum):
    """Tells `reprice` to leave something as it is."""

    STAKE = auto()  # as each deal has it, since None means no stake


def reprice(
    session: Session,
    deals: range,
    rules: Rules | None,
    stake: Stake | Keep | None,
    reason: str,
    horse: str | None = None,
) -> list[e.Entry]:
    """Returns the entries that give a range of deals, void ones too, other rules, another stake, or both.

    A `horse` overrides the rules' own. Adjustments made among those deals move with them. So do the deals to come, if
    the range reaches the last deal and they were to be played on the same wrong terms.
    """

    def put_right(terms: e.Terms) -> e.Terms:
        its_rules = rules or terms.rules
        if horse is not None:
            its_rules = its_rules.changed({"horse.card": horse})
        return e.Terms(its_rules, terms.stake if stake is Keep.STAKE else stake)

    changes: list[e.Change] = []
    for booked in (session.records[number] for number in deals):
        if (terms := put_right(booked.terms)) != booked.terms:
            changes.append(_repriced(booked, terms))
    for made in session.adjustments:
        if stake is not Keep.STAKE and max(made.after, 1) in deals and made.change.stake != stake:
            changes += [_reversal(made), e.Adjusted(made.change.water, stake, made.position)]
    head = session.head
    if deals[-1] == head.last_deal and session.deals[-1].terms == head.terms != put_right(head.terms):
        changes.append(e.TermsSet(put_right(head.terms)))
    if not changes:
        raise Refusal(msg("those deals already have these terms; give another stake or other rules"))
    return [e.Entry(change, clean_reason(reason)) for change in changes]


def _repriced(booked: BookedDeal, terms: e.Terms) -> e.Change:
    if not (deal := booked.deal):
        return e.Voided(booked.number, terms)
    if terms.rules == deal.terms.rules:
        return e.Repriced(booked.number, replace(deal, terms=terms))
    try:
        return e.Repriced(booked.number, e.score_deal(deal.lines, terms))
    except DealError as error:
        raise Refusal(
            msg(
                "deal {number} cannot be played by those rules: {problems}",
                number=booked.number,
                problems=error.message,
            )
        ) from None


def _reversal(made: Adjustment) -> e.Adjusted:
    return e.Adjusted({party: -water for party, water in made.change.water.items()}, made.change.stake, made.position)


def void_session(session: Session, reason: str) -> list[e.Entry]:
    """Returns entries that void every deal and reverse every adjustment. Any one deal can be brought back."""
    entries = [void(booked, reason) for booked in session.deals if booked.deal]
    entries += [e.Entry(_reversal(made), clean_reason(reason)) for made in session.adjustments]
    if not (entries or session.records):
        raise Refusal(msg("this session has no deals; club remove takes an empty one off the list"))
    if not entries:
        raise Refusal(msg("nothing in this session counts any more"))
    return entries
