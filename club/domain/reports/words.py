"""The messages for entries, terms and totals. Those for hands and transfers are in `engine.wording.hands`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from club.domain.importing.session_file import tell_hand
from club.domain.money.amounts import format_money, tell_stake
from club.domain.reports.standings import FEATS, Standing
from club.domain.sessions import entries as e
from club.domain.sessions.corrections import shown_reason
from club.domain.sessions.session import BookedDeal, Session, deal_number
from engine.rules.toml_text import toml_value
from engine.transfers import Feat
from engine.wording.hands import card_name, signed, tell_events, tell_water
from engine.wording.messages import Message, joined, msg, plural

_AMENDMENTS = {e.Amended: msg("amended"), e.Repriced: msg("repriced"), e.Restored: msg("restored")}


def _tell_done(change: e.Change, numbers: list[int]) -> Message:
    """Says what happened to some deals, as `deals 1-4 repriced`."""
    deals = tell_deals(numbers)
    match change:
        case e.Booked():
            return msg("{deals} booked", deals=deals)
        case e.Repriced():
            return msg("{deals} repriced", deals=deals)
        case e.Restored():
            return msg("{deals} restored", deals=deals)
        case e.Amended():
            return msg("{deals} amended", deals=deals)
        case e.Voided():
            return msg("{deals} voided", deals=deals)
        case e.Undone():
            return msg("{deals} undone", deals=deals)
        case e.Noted():
            return msg("{deals} noted", deals=deals)
        case e.Disputed():
            return msg("{deals} disputed", deals=deals)
        case e.Resolved():
            return msg("{deals} resolved", deals=deals)
    raise TypeError(change)


def tell_change(change: e.Change) -> str:
    match change:
        case e.Opened(title, day, terms):
            return msg("opened as {title}, {day}, {terms}", title=e.shown_title(title), day=day, terms=terms.told)
        case e.Retitled(title, day):
            return msg("title and date set to {title}, {day}", title=title, day=day)
        case e.CompetitionSet(""):
            return msg("counts in the season, and in no competition")
        case e.CompetitionSet(name):
            return msg("counts in {competition}", competition=name)
        case e.TermsSet(terms):
            return msg("from here on: {terms}", terms=terms.told)
        case e.Relaid():
            return tell_relaid(change)
        case e.Adjusted(water, stake, corrects) if corrects:
            return msg(
                "an adjustment corrected by {water}, at {stake}", water=tell_water(water), stake=tell_stake(stake)
            )
        case e.Adjusted(water):
            return msg("adjusted {water}", water=tell_water(water))
        case e.Booked(number, photographed=photographed) if photographed:
            digests = joined(digest[:12] for digest in photographed.digests)
            return msg("deal {number} booked from the picture {digests}", number=number, digests=digests)
        case e.Booked(number, phones=phones) if phones:
            return plural(
                "deal {number} booked, with a hand from the phone of {names}",
                "deal {number} booked, with hands from the phones of {names}",
                len(phones),
                number=number,
                names=joined(change.senders),
            )
    return _tell_done(change, [deal_number(change)])


def tell_why_relaid(change: e.Relaid) -> Message:
    """Says whether a hand changed after the showing, or through a misdeal."""
    if change.misdeal:
        return msg("the hands were shown, then cleared as a misdeal")
    return msg("changed after the hands were shown")


def tell_relaid(change: e.Relaid) -> Message:
    before, after = tell_hand(change.before), tell_hand(change.after)
    what = msg("{name} had {before}, and then {after}", name=change.player, before=before, after=after)
    return msg("{what}: {reason}", what=tell_why_relaid(change), reason=what)


def tell_entry(entry: e.Entry) -> str:
    """Says what an entry did, and why."""
    return _with_reason(tell_change(entry.change), shown_reason(entry))


def tell_signed_entry(entry: e.Entry) -> str:
    """Says when an entry was made and by whom, and then what it did."""
    return msg("{when} {who}: {what}", when=tell_when(entry.at), who=entry.by, what=tell_entry(entry))


def _with_reason(what: str, reason: str) -> str:
    return msg("{what}: {reason}", what=what, reason=reason) if reason else what


def at_most(lines: Sequence[str], most: int) -> list[str]:
    """Returns the first lines, and then one that says how many were left out."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[:most], plural("and {n} more", "and {n} more", len(lines) - most)]


def tell_when(at: str) -> str:
    """Returns a date and time by the scorer's own clock, wherever it is read."""
    return at[:16].replace("T", " ")


def tell_deals(numbers: list[int]) -> str:
    """Returns `deal 3`, or `deals 1-4, 7`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    told = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return plural("deal {numbers}", "deals {numbers}", len(numbers), numbers=told)


def tell_sessions(numbers: Sequence[int]) -> str:
    return plural("session {numbers}", "sessions {numbers}", len(numbers), numbers=", ".join(map(str, numbers)))


def tell_corrections(entries: Iterable[e.Entry]) -> list[str]:
    """Returns a line for each correction. One that was made to a range of deals is one line."""
    lines: list[str] = []
    for _, group in groupby(entries, lambda entry: (entry.reason, entry.at, type(entry.change))):
        alike = list(group)
        first = alike[0]
        if isinstance(first.change, e.Relaid):
            lines += (
                msg("deal {number}: {what}", number=deal_number(one.change), what=tell_entry(one)) for one in alike
            )
        elif isinstance(first.change, e.OfDeal):
            numbers = sorted({deal_number(entry.change) for entry in alike})
            lines.append(_with_reason(_tell_done(first.change, numbers), shown_reason(first)))
        else:
            lines += map(tell_entry, alike)
    return lines


def tell_repricing(session: Session, entries: Iterable[e.Entry]) -> list[str]:
    """Says which deals a repricing changes, from what and to what, which the totals alone do not show."""
    changed, to_come = defaultdict[tuple[Message, Message], list[int]](list), []
    for entry in entries:
        match entry.change:
            case e.Repriced(number, e.Deal(terms=terms)) | e.Voided(number, terms):
                changed[session.records[number].terms.told, terms.told].append(number)
            case e.TermsSet():
                to_come.append(tell_change(entry.change))
    played = [
        msg("{deals}, already played: {before} becomes {after}", deals=tell_deals(numbers), before=before, after=after)
        for (before, after), numbers in changed.items()
    ]
    return [*played, *to_come]


def tell_lost_horse(session: Session, entries: Iterable[e.Entry]) -> list[str]:
    """Says where a repricing takes the horse away, which the name of the new rules does not show."""
    lost, to_come = defaultdict[str, list[int]](list), []
    for entry in entries:
        match entry.change:
            case e.Repriced(number, deal) if not deal.terms.rules.horse_card:
                if card := session.records[number].terms.rules.horse_card:
                    lost[card_name(card)].append(number)
            case e.TermsSet(terms) if not terms.rules.horse_card:
                if card := session.head.terms.rules.horse_card:
                    to_come.append(msg("the horse, {card}, goes from the deals to come", card=card_name(card)))
    played = [msg("the horse, {card}, goes from {deals}", card=name, deals=tell_deals(lost[name])) for name in lost]
    return [*played, *to_come]


def tell_disputes(session: Session) -> list[str]:
    disputed = [booked for booked in session.records.values() if booked.dispute is not None]
    return [
        msg("deal {number}: {what}", number=booked.number, what=what)
        for booked in disputed
        for what in tell_complaints(booked)
    ]


def tell_terms(terms: e.Terms) -> str:
    """Returns the rules and the stake, with each rule that differs from its preset."""
    changed = e.without_horse(terms.rules).changes
    changes = "; ".join(f"{key} = {toml_value(value)}" for key, value in changed.items())
    if not changes:
        return terms.told
    return msg("{terms} ({preset} with {changes})", terms=terms.told, preset=terms.rules.based_on, changes=changes)


def tell_money(money: Mapping[str, int]) -> str:
    return ", ".join(format_money(amount, currency, sign=True) for currency, amount in money.items())


def tell_total(water: int, money: Mapping[str, int]) -> str:
    """Returns `+6 (+30 THB)`."""
    return signed(water) + (f" ({tell_money(money)})" if money else "")


def tell_feats(standing: Standing) -> str:
    feats = standing.feats
    told = {
        Feat.SWEEP: plural("{n:,} sweep", "{n:,} sweeps", feats[Feat.SWEEP]),
        Feat.KILL: plural("{n:,} kill", "{n:,} kills", feats[Feat.KILL]),
        Feat.FOUL: plural("{n:,} foul", "{n:,} fouls", feats[Feat.FOUL]),
        Feat.SPECIAL: plural("{n:,} special", "{n:,} specials", feats[Feat.SPECIAL]),
    }
    return joined(told[feat] for feat in FEATS if feats[feat])


def tell_complaints(booked: BookedDeal) -> list[str]:
    """Returns each open complaint about a deal. Where there are several, each says whose it is."""
    found = booked.open_disputes
    if len(found) == 1:
        return [found[0].reason]
    return [msg("{player}: {problem}", player=entry.by, problem=entry.reason) for entry in found]


def highlights(booked: BookedDeal) -> list[str]:
    """Returns what a deal is remembered for, and any doubt about it."""
    deal = booked.deal
    if not deal:
        return [msg("undone") if booked.undone else msg("void")]
    told: list[str] = []
    if deal.unverified:
        told.append(msg("unverified"))
    if booked.dispute is not None:
        told.append(msg("disputed"))
    happened = {type(entry.change) for entry in booked.history}
    told += [label for kind, label in _AMENDMENTS.items() if kind in happened]
    told += dict.fromkeys(tell_why_relaid(one.change) for one in booked.history if isinstance(one.change, e.Relaid))
    return told + tell_events(deal.events)
