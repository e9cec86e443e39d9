"""Checks the file, both kinds of chain, everything derived from them, and every score."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row, func
from sqlmodel import col, select

from club.domain import chain
from club.domain.audit import read_again
from club.domain.books import Kind, Move
from club.domain.entries import Entry
from club.domain.money import format_money
from club.domain.names import printable
from club.domain.progress import Progress, no_progress
from club.domain.session import Head, Session, deal_number, replay
from club.domain.settle import Payment
from club.domain.tally import WATER
from club.domain.words import tell_entry, tell_water, tell_when
from club.ledger import club_chain, journal
from club.ledger import tables as t
from club.ledger.roster import Player
from club.ledger.store import Ledger
from engine import KITTY, Refusal, Rules

Rows = Sequence[Row[Any]]


@dataclass
class Report:
    sessions: int = 0
    entries: int = 0
    faults: list[str] = field(default_factory=list)
    worth_amending: list[str] = field(default_factory=list)  # intact, but this engine scores them otherwise
    sealed_session: int = 0  # the one that had the seal
    since_seal: list[str] = field(default_factory=list)


def verify(ledger: Ledger, seal: str | None = None, progress: Progress = no_progress) -> Report:
    digits = chain.parse_seal(seal) if seal is not None else None
    # The small tables are read at one moment. Entries only grow, so they can follow without a long lock.
    with ledger.reading() as db:
        faults = [f"file: {fault}" for fault in db.exec_driver_sql("PRAGMA integrity_check").scalars() if fault != "ok"]
        if faults:
            return Report(faults=faults)
        faults = [
            f"file: a row of {row[0]} refers to a missing {row[2]}"
            for row in db.exec_driver_sql("PRAGMA foreign_key_check")
        ]
        small = (t.SessionRow, t.PlayerRow, t.CastRow, t.RuleSetRow, t.TotalRow, t.BalanceRow, t.ClubEntryRow)
        rows = {table: db.execute(select(table)).all() for table in small}
        counts = dict(db.execute(select(t.EntryRow.session, func.count()).group_by(col(t.EntryRow.session))).all())
        club_head = club_chain.setting(db, club_chain.HEAD)
    check = _Check(
        ledger,
        rows,
        digits,
        progress,
        Report(len(rows[t.SessionRow]), sum(counts.values()), list(dict.fromkeys(faults))),
    )
    check.club(club_head)
    for row in rows[t.SessionRow]:
        check.session(row, counts.get(row.number, 0))
    check.balances()
    report = check.report
    if digits and not report.sealed_session:
        report.faults.append(
            f"this ledger never had the seal {chain.seal_of(digits)}; check it, or the ledger was rewritten"
        )
    report.faults = list(map(printable, report.faults))
    return report


@dataclass
class _Check:
    ledger: Ledger
    rows: dict[Any, Rows]
    seal: str | None
    progress: Progress
    report: Report
    done: int = 0
    money: Counter[tuple[int, str]] = field(default_factory=Counter)  # by player id, from the chains

    def __post_init__(self) -> None:
        self.fault = self.report.faults.append
        self.names = {row.id: row.name for row in self.rows[t.PlayerRow]}
        self.cast = {(row.session, row.name): row.player for row in self.rows[t.CastRow]}
        self.rules = {row.digest: row.body for row in self.rows[t.RuleSetRow]}
        self.totals: defaultdict[int, dict[tuple[str, str], int]] = defaultdict(dict)
        for row in self.rows[t.TotalRow]:
            self.totals[row.session][row.name, row.unit] = row.amount

    def club(self, head: str) -> None:
        for digest, body in self.rules.items():
            if chain.link_hash("", body) != digest:
                self.fault(f"rule set {digest[:12]} was edited")
        previous, entries = "", []
        for row in self.rows[t.ClubEntryRow]:
            if chain.link_hash(previous, row.body) != row.hash or f'"kind":"{row.kind}"' not in row.body:
                self.fault(f"club entry {row.id} ({row.kind}) was edited, or the one before it was removed")
            entries.append(row.body)
            previous = row.hash
        if previous != head:
            self.fault("the club's last entries were removed or replaced")
        try:
            self._replay_club([json.loads(body) for body in entries])
        except (ValueError, LookupError, TypeError):
            self.fault("the club's entries cannot be replayed")

    def _replay_club(self, entries: list[dict[str, Any]]) -> None:
        players, cast, opened, moves = {t.KITTY_ID: Player(t.KITTY_ID, KITTY)}, {}, {}, []
        for entry in entries:
            kind = entry["kind"]
            if kind == "joined":
                players[entry["player"]] = Player(entry["player"], entry["name"])
            elif kind == "player":
                players[entry["player"]] = players[entry["player"]]._replace(**entry["set"])
            elif kind == "seated":
                cast[entry["session"], entry["name"]] = entry["player"]
            elif kind == "opened":
                opened[entry["session"]] = entry["uuid"]
            elif kind in tuple(Kind):
                moves.append(Move(Kind(kind), Payment(*(entry[key] for key in Payment._fields))).effect)
            elif kind == "struck":
                moves[entry["number"] - 1] = Counter()
        for effect in moves:
            self.money.update({(int(player), currency): amount for (player, currency), amount in effect.items()})
        for id in _differing(players, {row.id: Player._make(row) for row in self.rows[t.PlayerRow]}):
            self.fault(f"player {id} ({self.names.get(id, 'removed')}) is not as the club's entries say")
        for number, name in _differing(cast, self.cast):
            self.fault(f"session {number}: {name} is not the player that the club's entries say")
        for number in _differing(opened, {row.number: row.uuid for row in self.rows[t.SessionRow]}):
            self.fault(f"session {number} was removed, replaced or added outside the program")

    def session(self, row: Row[Any], count: int) -> None:
        where, faults = f"session {row.number}", len(self.report.faults)
        entries = list(self._entries(row, count))
        try:
            session = replay(entries)
        except Refusal as error:
            self.fault(f"{where}: its entries cannot be replayed ({error})")
            return
        if not set(re.findall(r"[^][, ]+", str(row.seats))) <= set(map(str, self.names)):
            self.fault(f"{where}: its seats name someone who is not a player")
        if self._stored_head(row) != session.head:
            self.fault(f"{where}: its stored title, date, terms or last deal is not what its entries give")
        replayed, stored = session.tally, self.totals[row.number]
        for name, unit in sorted({*replayed, *stored}):
            if (kept := stored.get((name, unit), 0)) != replayed[name, unit]:
                self.fault(f"{where}: {name}'s stored {unit or 'money'} is {kept}, not {replayed[name, unit]}")
            if unit != WATER:
                self.money[self.cast.get((row.number, name), 0), unit] += replayed[name, unit]
        self._score_again(session, where, intact=len(self.report.faults) == faults)

    def _stored_head(self, row: Row[Any]) -> Head | None:
        with suppress(Refusal):
            return journal.head_of(row, self._rules)
        return None

    def _rules(self, digest: str) -> Rules:
        return chain.decode_rules(self.rules[digest])

    def _entries(self, row: Row[Any], count: int) -> Iterator[Entry]:
        previous, position, sealed = row.uuid, 0, False
        for stored in self._stored(row.number, count):
            position += 1
            where = f"session {row.number}, entry {stored.position}" + (f" (deal {stored.deal})" if stored.deal else "")
            if stored.position != position or chain.link_hash(previous, stored.body) != stored.hash:
                self.fault(f"{where} does not match its hash: it was edited, or the one before it was removed")
            previous, position = stored.hash, stored.position
            try:
                entry = chain.decode(stored.body, self._rules)
            except Refusal as error:
                self.fault(f"{where}: {error}")
                continue
            if deal_number(entry.change) != stored.deal:
                self.fault(f"{where} is filed under the wrong deal")
            if sealed:
                self.report.since_seal.append(f"{tell_when(entry.at)} {entry.by}: {tell_entry(entry)}")
            elif self.seal and str(stored.hash).startswith(self.seal):
                sealed, self.report.sealed_session = True, row.number
            yield entry
        if (previous, count) != (row.hash, row.entries):
            self.fault(
                f"session {row.number} should end at entry {row.entries}: entries were removed, added or replaced"
            )

    def _stored(self, session: int, count: int) -> Iterator[Row[Any]]:
        position = -1
        while count > 0:
            query = select(t.EntryRow).where(t.EntryRow.session == session, t.EntryRow.position > position)
            with self.ledger.reading() as db:
                batch = db.execute(query.order_by(col(t.EntryRow.position)).limit(min(count, journal.BATCH))).all()
            yield from batch
            count, position = (count - len(batch), batch[-1].position) if batch else (0, 0)
            self._advance(len(batch))

    def _advance(self, steps: int) -> None:
        self.done += steps
        self.progress(self.done, 2 * self.report.entries)  # each is read, then scored

    def _score_again(self, session: Session, where: str, intact: bool) -> None:
        for record in session.deals:
            self._advance(1)
            if not (deal := record.deal):
                continue
            result = read_again(deal)
            if result and (
                result.transfers == deal.transfers or result.water == {p: deal.water[p] for p in deal.players}
            ):
                continue
            now = f"score {tell_water(result.water)}" if result else "are not a valid deal"
            told = f"{where}, deal {record.number} was booked as {tell_water(deal.water)}, but its hands {now}"
            (self.report.worth_amending if intact else self.report.faults).append(told)

    def balances(self) -> None:
        """Merged players count together, since a struck payment is taken back from the one who remains."""
        merged = {row.id: row.merged_into for row in self.rows[t.PlayerRow]}
        off: Counter[tuple[int, str]] = Counter()
        amounts = [(key, -amount) for key, amount in self.money.items()]
        for (player, currency), amount in amounts + [
            ((r.player, r.currency), r.amount) for r in self.rows[t.BalanceRow]
        ]:
            for _ in merged:
                if not merged.get(player):
                    break
                player = merged[player]
            off[player, currency] += amount if isinstance(amount, int) else 1
        for (player, currency), amount in off.items():
            if amount:
                money = format_money(amount, currency, sign=True)
                self.fault(f"{self.names.get(player, player)}'s stored balance is off by {money}")


def _differing(one: dict[Any, Any], other: dict[Any, Any]) -> list[Any]:
    return [key for key in one | other if one.get(key) != other.get(key)]
