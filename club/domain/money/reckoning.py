"""The books brought forward: what the club's entries come to, so that today's money needs no replay of old nights.

A *place* is an entry's id in the club's chain.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from club.domain.money import club_entries as c
from club.domain.money.books import Books, replay
from club.domain.money.night_debts import Debts, NightDebts, night_debts
from club.domain.players.player import KITTY_ID, Player

VERSION = 1  # raise it if the form changes, or which night a payment pays: a stored one is then worked out afresh

RECKONED = (c.MoneyMoved, c.NightPosted, c.PlanAgreed, c.SessionOpened, c.Merged, c.Struck, c.Unmerged)
TAKES_BACK = (c.Struck, c.Unmerged)  # as if something had never been, so all must be reckoned from the start


@dataclass(frozen=True)
class Reckoning:
    moves: list[int] = field(default_factory=list)  # the place of each
    struck: dict[int, str] = field(default_factory=dict)  # why, by number
    moves_before: dict[int, int] = field(default_factory=dict)  # by session
    posted: list[Sequence[int]] = field(default_factory=list)  # a session, and a place
    splits: list[Sequence[int]] = field(default_factory=list)  # a session, and the number of a move that stands
    agreed: dict[tuple[int, ...], int] = field(default_factory=dict)  # the latest plan's place, by its sessions
    kitty_cash: Counter[str] = field(default_factory=Counter)
    debts: NightDebts = field(default_factory=NightDebts)


def carried_on(before: Reckoning, entries: Mapping[int, c.ClubEntry], players: Mapping[int, Player]) -> Reckoning:
    """With the next entries, by place. One that `TAKES_BACK` needs them all, from an empty reckoning."""
    if not entries:
        return before
    books = replay(entries.values(), Books(dict(players), earlier_moves=len(before.moves)))
    changes = {place: entry.change for place, entry in entries.items()}
    cash, splits = before.kitty_cash.copy(), before.splits.copy()
    for move in books.standing():
        cash.update(_kitty_cash(move.money))
        if move.money.kind.is_split:
            splits += [[session, move.number] for session in move.money.nights]
    return Reckoning(
        moves=before.moves + [place for place, it in changes.items() if isinstance(it, c.MoneyMoved)],
        struck=before.struck | books.struck,
        moves_before=before.moves_before | {number: facts.moves_before for number, facts in books.sessions.items()},
        posted=before.posted + [[it.session, place] for place, it in changes.items() if isinstance(it, c.NightPosted)],
        splits=splits,
        agreed=before.agreed | {it.sessions: place for place, it in changes.items() if isinstance(it, c.PlanAgreed)},
        kitty_cash=cash,
        debts=night_debts(books, before.debts),
    )


def _kitty_cash(money: c.MoneyMoved) -> Counter[str]:
    """What went into its holder's hand, or out of it."""
    cash: Counter[str] = Counter()
    if money.kind in (c.Kind.PAYMENT, c.Kind.COST):
        for party, currency, amount in money.postings:
            is_cash = party == KITTY_ID and (money.kind is c.Kind.PAYMENT or amount > 0)
            cash[currency] -= amount if is_cash else 0
    return cash


def encode(reckoning: Reckoning) -> str:
    debts = reckoning.debts
    fields = {
        "moves": reckoning.moves,
        "struck": list(reckoning.struck.items()),
        "moves_before": list(reckoning.moves_before.items()),
        "posted": reckoning.posted,
        "splits": reckoning.splits,
        "agreed": list(reckoning.agreed.items()),
        "kitty_cash": reckoning.kitty_cash,
        "open": {currency: list(its.rows()) for currency, its in debts.by_currency.items()},
        "toward": debts.toward,
        "in_advance": debts.in_advance,
        "days": [(session, day.toordinal()) for session, day in debts.days.items()],
        "merged": list(debts.merged.items()),
    }
    return json.dumps(fields, separators=(",", ":"), check_circular=False)


def decode(body: str) -> Reckoning:
    fields = json.loads(body)
    return Reckoning(
        moves=fields["moves"],
        struck=dict(fields["struck"]),
        moves_before=dict(fields["moves_before"]),
        posted=fields["posted"],
        splits=fields["splits"],
        agreed={tuple(sessions): place for sessions, place in fields["agreed"]},
        kitty_cash=Counter(fields["kitty_cash"]),
        debts=NightDebts(
            by_currency={currency: Debts.of_rows(rows) for currency, rows in fields["open"].items()},
            toward=fields["toward"],
            in_advance=fields["in_advance"],
            days={session: date.fromordinal(day) for session, day in fields["days"]},
            merged=dict(fields["merged"]),
        ),
    )
