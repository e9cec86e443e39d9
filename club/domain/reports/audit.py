"""Why a deal paid what it did, what it would have paid otherwise, and how to find it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import combinations, pairwise
from typing import NamedTuple

from club.domain.money.tally import Tally, minus, tally
from club.domain.players.names import name_key
from club.domain.sessions.changed_hands import changes_by_entry
from club.domain.sessions.entries import Deal, Disputed, Entry, Noted, Relaid, Resolved, Terms, score_deal
from club.domain.sessions.session import BookedDeal
from engine import DealError, Result, Rules, score
from engine.cards import ROW_NAMES, marks_of
from engine.transfers import Feat
from engine.wording.hands import row_title, why_foul, why_stronger
from engine.wording.labels import FEATS
from engine.wording.messages import Message, msg
from engine.wording.reasons import why_tie

# The keys are what users type to find a deal, and what `--json` gives.
TAG_LABELS = {
    **{feat.value: FEATS[feat] for feat in Feat},
    "corrected": msg("corrected"),
    "unverified": msg("unverified"),
    "void": msg("void"),
    "disputed": msg("disputed"),
    "noted": msg("noted"),
}
FINDABLE = tuple(TAG_LABELS)


class Revision(NamedTuple):
    """An entry of a deal's history, with the deal that counted before and after it."""

    entry: Entry
    before: Deal | None
    after: Deal | None
    changed_hands: list[Relaid]


def revisions(booked: BookedDeal) -> list[Revision]:
    """Returns a deal's history, oldest first."""
    deals: list[Deal | None] = [None]
    for entry in booked.history:
        is_remark = isinstance(entry.change, Noted | Disputed | Resolved | Relaid)
        deals.append(deals[-1] if is_remark else BookedDeal(booked.number, (entry,)).deal)
    steps = zip(booked.history, pairwise(deals), changes_by_entry(booked.history), strict=True)
    return [Revision(entry, before, after, changed) for entry, (before, after), changed in steps]


def read_again(deal: Deal) -> Result | None:
    """Scores a deal with today's engine. Returns None if that engine would refuse it."""
    with suppress(DealError):
        return score(deal.lines, deal.terms.rules)
    return None


def scores_as_booked(result: Result | None, deal: Deal) -> bool:
    """Whether a fresh result has the transfers that were booked, or at least their water."""
    return result is not None and (result.transfers == deal.transfers or result.water.items() <= deal.water.items())


def marks_in_force(result: Result, name: str) -> list[str]:
    """Returns the labels of a seat's bank, bet and horse, where their rules are on."""
    marks = [FEATS[feat] for feat, player, _ in result.events if player == name and feat in (Feat.BANK, Feat.HORSE)]
    if (bet := marks_of(result.plays[name]).bet) and any(event.feat is Feat.BANK for event in result.events):
        return [msg("bet {times}", times=bet), *marks]
    return list(marks)


def close_calls(result: Result) -> list[str]:
    """Says what made each foul, and what decided between neighbours of one category in each row."""
    calls: list[str] = []
    for name, reading in result.readings.items():
        if reading.foul:
            calls.append(msg("{name} fouls: {why}", name=name, why=why_foul(reading.rows)))
    for row in range(len(ROW_NAMES)):
        for one, other in _rivals(result, row):
            if call := _close_call(result, row, one, other):
                calls.append(call)
    return calls


def _rivals(result: Result, row: int) -> list[tuple[str, str]]:
    """Returns neighbours by place, or the banker and each other player. The better placed comes first."""
    order = list(result.places(row))
    banker = next((event.player for event in result.events if event.feat is Feat.BANK), None)
    return list(pairwise(order)) if banker is None else [pair for pair in combinations(order, 2) if banker in pair]


def _close_call(result: Result, row: int, one: str, other: str) -> Message | None:
    higher, lower = result.readings[one].rows[row], result.readings[other].rows[row]
    if higher.category != lower.category:
        return None
    why = why_stronger(higher, lower)
    ties = [tie for tie in result.ties if (tie.reason.row, tie.payee, tie.payer) == (ROW_NAMES[row], one, other)]
    if ties:
        why = why_tie(ties[0])
    elif higher == lower:
        return msg("{row}, {one} and {other}: {why}", row=row_title(row), one=one, other=other, why=why)
    return msg("{row}, {one} over {other}: {why}", row=row_title(row), one=one, other=other, why=why)


def who_paid_whom(deals: Iterable[Deal]) -> Counter[tuple[str, str]]:
    """Returns, by (party, other), the net water that the party won from the other."""
    grid: Counter[tuple[str, str]] = Counter()
    for deal in deals:
        for payer, payee, water, _ in deal.transfers:
            grid[payee, payer] += water
            grid[payer, payee] -= water
    return grid


def what_if(booked: BookedDeal, hands: Mapping[str, str], rules: Rules | None) -> tuple[Deal, Tally]:
    """Returns the deal with other hands or rules, and each player's difference. Raises `DealError`."""
    deal = score_deal(hands, Terms(rules or booked.terms.rules, booked.terms.stake))
    return deal, minus(tally([(deal.water, deal.terms.stake)]), booked.tally)


def tags(booked: BookedDeal) -> list[str]:
    """Returns the words of `FINDABLE` that fit a deal."""
    deal = booked.deal
    feats = {event.feat.value for event in deal.events} if deal else set()
    fits = {
        "corrected": booked.corrected,
        "unverified": bool(deal and deal.unverified),
        "void": not deal,
        "disputed": booked.dispute is not None,
        "noted": bool(booked.notes),
    }
    return [word for word in FINDABLE if word in feats or fits.get(word)]


def find(booked_deals: Iterable[BookedDeal], player: str = "", event: str = "") -> list[BookedDeal]:
    """Returns the deals with that player, that tag, or both. With a feat, the player must have done it."""

    def fits(booked: BookedDeal) -> bool:
        deal = booked.versions[-1] if booked.versions else None
        if player and event in tuple(Feat):
            feats = booked.deal.events if booked.deal else ()
            return any(feat.feat == event and name_key(feat.player) == name_key(player) for feat in feats)
        seated = not player or (deal is not None and name_key(player) in map(name_key, deal.players))
        return seated and (not event or event in tags(booked))

    return list(filter(fits, booked_deals))


def search(booked_deals: Iterable[BookedDeal], words: str) -> list[BookedDeal]:
    """Finds deals by what is typed in one field: a number, or else an event, the start of a name, or both."""
    booked_deals, typed = list(booked_deals), name_key(words).split()
    if len(typed) == 1 and typed[0].isdecimal():
        return [booked for booked in booked_deals if str(booked.number).startswith(typed[0])]
    names = {name_key(name) for booked in booked_deals for deal in booked.versions for name in deal.players}
    if " ".join(typed) in names:
        return find(booked_deals, " ".join(typed))
    events = {word: event for word in typed if (event := _event_meant(word))}
    start = " ".join(word for word in typed if word not in events)
    player = min((name for name in names if name.startswith(start)), default=start) if start else ""
    return find(booked_deals, player, next(iter(events.values()), ""))


def _event_meant(word: str) -> str | None:
    """Returns the tag that a word stands for. Three letters are enough, and a plural will do."""
    if len(word) < 3:
        return None
    return next((event for event in FINDABLE if event.startswith(word.removesuffix("s"))), None)
