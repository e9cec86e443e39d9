"""One deal, explained."""

from collections.abc import Sequence

from club.domain.money.tally import WATER, Tally, in_unit, money_of, plus
from club.domain.reports.audit import close_calls, read_again, revisions, scores_as_booked, who_paid_whom
from club.domain.reports.review import ESTIMATE, NO_SUITS, BestPlay, tell_left_out
from club.domain.reports.words import (
    highlights,
    tell_money,
    tell_relaid,
    tell_signed_entry,
    tell_terms,
)
from club.domain.sessions.entries import Amended, Booked, Deal, Undone, Voided
from club.domain.sessions.session import BookedDeal
from club.views.cards import fate, hand_lines, hand_width
from club.views.tables import fitted
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    beside,
    bold,
    cells,
    columns,
    fit,
    heading,
    line,
    section,
    soft,
    tone,
    water,
    wrap,
)
from engine import Result, explain
from engine.cards import Hand
from engine.wording.hands import party_name, tell_water
from engine.wording.messages import joined, msg

_TOTAL = msg("total")


def audit(record: BookedDeal, width: int, two_columns: bool = False) -> list[Line]:
    left = width * 3 // 5 if two_columns else width
    right = width - left - 3 if two_columns else width
    lines = wrap(joined([msg("Deal {number}", number=record.number), *highlights(record)], " · "), left, "bold", "  ")
    lines += wrap(tell_terms(record.terms), left, "soft", "  ")
    lines += section(msg("Disputed"), [record.dispute] if record.dispute is not None else [], left, "warning")
    lines += section(msg("Notes"), record.notes, left)
    lines += hands(record.deal, left, two_columns) if record.deal else []
    rest = [
        *(payments(record.deal, right) if record.deal else []),
        BLANK,
        heading(msg("History")),
        *_history(record, right),
    ]
    return beside(lines, rest[1:], left + 3) if two_columns else [*lines, *rest]


def hands(deal: Deal, width: int, tall: bool = False) -> list[Line]:
    result = read_again(deal)
    lines = [BLANK, *(_hands(result, deal, width, tall) if result else columns(deal.lines.items(), "<<"))]
    if not scores_as_booked(result, deal):
        lines += wrap(
            msg("This release would score these hands differently; the water is as booked."), width, "warning"
        )
    return lines + section(msg("What decided it"), close_calls(result) if result else [], width)


def payments(deal: Deal, width: int) -> list[Line]:
    lines = section(msg("Transfers"), map(explain, deal.transfers), width)
    if deal.unverified:
        return lines
    parties, grid = list(deal.water), who_paid_whom([deal])
    names = [
        fit(party, min(cells(line(party)), max(width // (len(parties) + 2) - 2, 4)))
        for party in map(party_name, parties)
    ]
    rows: list[Sequence[Part]] = [[msg("won from"), *names, msg("total")]]
    rows += [
        [
            party_name(one),
            *(water(None if one == other else grid[one, other]) for other in parties),
            water(total, "bold"),
        ]
        for one, total in deal.water.items()
    ]
    return [*lines, BLANK, heading(msg("Who paid whom")), *fitted(rows, "<>", width, header=True)]


def _hands(result: Result, deal: Deal, width: int, tall: bool) -> list[Line]:
    size = "tall" if tall and width >= 100 else "small" if width >= 74 else "tight"
    margin = min(max(cells(line(name)) for name in deal.players) + 2, max(width - hand_width(size) - 6, 6))
    lines = []
    for name in deal.players:
        first, *rest = hand_lines(result, name, size)
        total = (
            fit(water(deal.water[name], "bold"), 6, ">")
            if abs(deal.water[name]) < 10**5
            else line(water(deal.water[name]))
        )
        lines.append(line(fit(bold(name), margin - 1), " ", fit(first, hand_width(size)), total))
        lines += [line(" " * margin, row) for row in (*rest, fate(result, name))]
    return lines[:-1] if not fate(result, deal.players[-1]) else lines


def _history(record: BookedDeal, width: int) -> list[Line]:
    lines = []
    for entry, before, after, changed_hands in revisions(record):
        lines += wrap(tell_signed_entry(entry), width, indent="  ")
        if isinstance(entry.change, Amended | Voided | Undone):
            lines += _version(msg("before"), before, after, width)
            lines += _version(msg("after"), after, before, width)
        elif isinstance(entry.change, Booked):  # again, after an undo
            lines += [
                line("  ", row) for one in changed_hands for row in wrap(tell_relaid(one), width - 2, "soft", "  ")
            ]
    return lines


def _version(label: str, deal: Deal | None, other: Deal | None, width: int) -> list[Line]:
    """One side of a correction: its water, and whatever else differs from the other side."""
    told = [tell_water(deal.water) if deal else msg("nothing")]
    if deal:
        if not other or other.terms != deal.terms:
            told.append(deal.terms.told)
        other_hands = other.lines if other else {}
        told += [f"{name}: {hand}" for name, hand in deal.lines.items() if other_hands.get(name) != hand]
    first, *rest = [row for item in told for row in wrap(item, width - 10, "soft", "  ")]
    return [line("  ", fit(soft(label), 8), first), *(line(" " * 10, row) for row in rest)]


def effect(before: Tally, change: Tally, width: int, total: str = _TOTAL) -> list[Line]:
    """What a change does to each party. `total` heads the column of what they had."""
    if not any(change.values()):
        return [line(soft(msg("No water or money moves.")))]
    after = plus(before, change)
    rows: list[Sequence[Part]] = [["", total, msg("becomes"), msg("change"), ""]]
    for party, amount in in_unit(change, WATER).items():
        money = {unit: moved for unit, moved in money_of(change, party).items() if moved}
        was, becomes = water(before.get((party, WATER))), water(after[party, WATER])
        cash = Span(tell_money(money), tone(sum(money.values())))
        rows.append([party_name(party), was, becomes, water(amount, "bold"), cash])
    return fitted(rows, "<>", width, header=True)


def best_play(plays: Sequence[BestPlay], width: int) -> list[Line]:
    if not plays:
        return [line(soft(msg("No typed hands to compare in this deal.")))]
    rows: list[Sequence[Part]] = [["", "", "", msg("expected"), msg("pays here")]]
    for play in plays:
        laid = msg("foul") if play.laid.reading.foul else msg("laid")
        rows.append(
            [
                bold(play.player),
                soft(laid),
                _short(play.laid.hand),
                f"{play.laid.expected_water:+.1f}",
                water(play.paid),
            ]
        )
        if play.best is play.laid:
            rows.append(["", "", Span(msg("nothing better found"), "gain")])
        else:
            best = Span(_short(play.best.hand), "accent")
            rows.append(["", soft(msg("best")), best, f"{play.best.expected_water:+.1f}", water(play.would_pay)])
            rows.append(["", "", Span(msg("{lost:.1f} expected water lost", lost=play.lost), "loss")])
    notes: list[str] = [ESTIMATE] if all(play.laid.hand.has_all_suits for play in plays) else [ESTIMATE, NO_SUITS]
    notes += tell_left_out(plays[0].leaves_out)
    return [*columns(rows, "<<<>", header=True, width=width), BLANK, *wrap(joined(notes, " "), width, "soft")]


def _short(hand: Hand) -> str:
    rows = [str(row).replace(" ", "") for row in hand.rows]
    return " ".join([*rows, hand.claim]).strip()
