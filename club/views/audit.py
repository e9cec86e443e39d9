"""One deal, explained."""

from collections.abc import Sequence

from club.domain.money.tally import WATER, Tally, in_unit, money_of, plus
from club.domain.reports.audit import close_calls, read_again, revisions, scores_as_booked, who_paid_whom
from club.domain.reports.review import ESTIMATE, NO_SUITS, BestPlay, tell_left_out
from club.domain.reports.words import (
    highlights,
    tell_complaints,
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


def audit(booked: BookedDeal, width: int, two_columns: bool = False) -> list[Line]:
    """Draws a deal in full: its terms, remarks and hands, and then its transfers and history."""
    left = width * 3 // 5 if two_columns else width
    right = width - left - 3 if two_columns else width
    lines = wrap(joined([msg("Deal {number}", number=booked.number), *highlights(booked)], " · "), left, "bold", "  ")
    lines += wrap(tell_terms(booked.terms), left, "soft", "  ")
    lines += section(msg("Disputed"), tell_complaints(booked), left, "warning")
    lines += section(msg("Notes"), booked.notes, left)
    lines += _hands(booked.deal, left, two_columns) if booked.deal else []
    rest = [
        *(_payments(booked.deal, right) if booked.deal else []),
        BLANK,
        heading(msg("History")),
        *_history(booked, right),
    ]
    return beside(lines, rest[1:], left + 3) if two_columns else [*lines, *rest]


def _hands(deal: Deal, width: int, tall: bool = False) -> list[Line]:
    result = read_again(deal)
    lines = [BLANK, *(_seats(result, deal, width, tall) if result else columns(deal.lines.items(), "<<"))]
    if not scores_as_booked(result, deal):
        lines += wrap(
            msg("This release would score these hands differently; the water is as booked."), width, "warning"
        )
    return lines + section(msg("What decided it"), close_calls(result) if result else [], width)


def _payments(deal: Deal, width: int) -> list[Line]:
    lines = section(msg("Transfers"), map(explain, deal.transfers), width)
    if deal.unverified:
        return lines
    parties = list(deal.water)
    grid = who_paid_whom([deal])
    widest = max(width // (len(parties) + 2) - 2, 4)
    names = [fit(name, min(cells(line(name)), widest)) for name in map(party_name, parties)]
    rows: list[Sequence[Part]] = [[msg("won from"), *names, msg("total")]]
    for one, total in deal.water.items():
        won = (water(None if one == other else grid[one, other]) for other in parties)
        rows.append([party_name(one), *won, water(total, "bold")])
    return [*lines, BLANK, heading(msg("Who paid whom")), *fitted(rows, "<>", width, header=True)]


def _seats(result: Result, deal: Deal, width: int, tall: bool) -> list[Line]:
    size = "small" if width >= 74 else "tight"
    if tall and width >= 100:
        size = "tall"
    margin = min(max(cells(line(name)) for name in deal.players) + 2, max(width - hand_width(size) - 6, 6))
    lines = []
    for name in deal.players:
        first, *rest = hand_lines(result, name, size)
        won = deal.water[name]
        total = fit(water(won, "bold"), 6, ">") if abs(won) < 10**5 else line(water(won))
        lines.append(line(fit(bold(name), margin - 1), " ", fit(first, hand_width(size)), total))
        lines += [line(" " * margin, row) for row in (*rest, fate(result, name))]
    return lines[:-1] if not fate(result, deal.players[-1]) else lines


def _history(booked: BookedDeal, width: int) -> list[Line]:
    lines = []
    for entry, before, after, changed_hands in revisions(booked):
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
    """Draws one side of a correction: its water, and whatever else differs from the other side."""
    told = [tell_water(deal.water) if deal else msg("nothing")]
    if deal:
        if not other or other.terms != deal.terms:
            told.append(deal.terms.told)
        other_hands = other.lines if other else {}
        told += [f"{name}: {hand}" for name, hand in deal.lines.items() if other_hands.get(name) != hand]
    first, *rest = [row for item in told for row in wrap(item, width - 10, "soft", "  ")]
    return [line("  ", fit(soft(label), 8), first), *(line(" " * 10, row) for row in rest)]


def effect(before: Tally, change: Tally, width: int, total: str = _TOTAL) -> list[Line]:
    """Draws what a change does to each party. `total` heads the column of what they had."""
    if not any(change.values()):
        return [line(soft(msg("No water or money moves.")))]
    after = plus(before, change)
    rows: list[Sequence[Part]] = [["", total, msg("becomes"), msg("change"), ""]]
    for party, amount in in_unit(change, WATER).items():
        money = {unit: moved for unit, moved in money_of(change, party).items() if moved}
        was = water(before.get((party, WATER)))
        becomes = water(after[party, WATER])
        cash = Span(tell_money(money), tone(sum(money.values())))
        rows.append([party_name(party), was, becomes, water(amount, "bold"), cash])
    return fitted(rows, "<>", width, header=True)


def what_if(booked: BookedDeal, other: Deal, difference: Tally, width: int) -> list[Line]:
    """Draws a deal as other rules or hands would score it, and its difference from what was booked."""
    changes = effect(booked.tally, difference, width, msg("booked"))
    return [*_hands(other, width), *_payments(other, width), BLANK, *changes]


def best_play(plays: Sequence[BestPlay], width: int) -> list[Line]:
    """Draws each hand as it was laid, above the best way to lay it."""
    if not plays:
        return [line(soft(msg("No typed hands to compare in this deal.")))]
    rows: list[Sequence[Part]] = [["", "", "", msg("expected"), msg("pays here")]]
    for play in plays:
        laid = msg("foul") if play.laid.reading.foul else msg("laid")
        expected = f"{play.laid.expected_water:+.1f}"
        rows.append([bold(play.player), soft(laid), _short(play.laid.hand), expected, water(play.paid)])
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
