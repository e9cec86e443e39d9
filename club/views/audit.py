"""One deal, explained."""

from collections.abc import Sequence

from club.domain.money.tally import WATER, Tally, in_unit, money_of, plus
from club.domain.reports.audit import close_calls, read_again, revisions, scores_as_booked
from club.domain.reports.duels import Duel, duels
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
from club.views.duels import explained, grid, outcome
from club.views.frames import FRAME, Box, abreast, lines_of, spaced, stacked
from club.views.reports import deal_row
from club.views.tables import fitted
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    bold,
    cells,
    columns,
    fit,
    heading,
    line,
    plain,
    section,
    soft,
    tone,
    water,
    wrap,
)
from engine import Result
from engine.cards import Hand
from engine.wording.hands import party_name, tell_water
from engine.wording.messages import joined, msg

_TOTAL = msg("total")
_WIDE = 155  # from which the hands stand beside the duel
_NARROWEST_ABOUT = 26
_TALL_DUEL = 32  # the lines that a duel takes with tall cards


class Audit:
    """A booked deal, scored again to name its rows, with its duels and the deals that are `near` it."""

    def __init__(self, booked: BookedDeal, near: Sequence[BookedDeal] = ()) -> None:
        self.booked, self.near = booked, near
        self.result = read_again(booked.deal) if booked.deal else None
        self.duels = duels(booked.deal, self.result) if booked.deal else []


def audit(booked: BookedDeal, width: int) -> list[Line]:
    """Draws a deal in full: its terms and remarks, who pays whom, the hands, every duel, and its history."""
    found = Audit(booked)
    lines = wrap(joined([msg("Deal {number}", number=booked.number), *highlights(booked)], " · "), width, "bold", "  ")
    lines += wrap(tell_terms(booked.terms), width, "soft", "  ")
    lines += section(msg("Disputed"), tell_complaints(booked, is_signed=True), width, "warning")
    lines += section(msg("Notes"), booked.notes, width)
    if deal := booked.deal:
        lines += [BLANK, heading(msg("Who pays whom")), *grid(deal, found.duels, width)]
        lines += [BLANK, *_hands(deal, found.result, width), *_every_duel(found.duels, width)]
    return [*lines, BLANK, heading(msg("History")), *_history(booked, width)]


def panels(found: Audit, chosen: Duel | None, width: int, height: int) -> tuple[list[Line], range]:
    """Draws a deal as panels that fill a screen, with one duel laid out. Also returns the lines that the duel takes."""
    booked, deal = found.booked, found.booked.deal
    if not deal:
        return stacked([_about(booked, width), *_small_print(booked, width)], width, height), range(0)
    is_wide = width >= _WIDE
    left = max(width - hand_width("tall") - 26, 77) if is_wide else width
    right = width - left if is_wide else width
    hint = msg("Tab or a click: another duel") if len(found.duels) > 1 else ""
    figures = grid(deal, found.duels, left - FRAME, chosen)
    is_tall = is_wide and height - len(figures) >= _TALL_DUEL
    is_airy = is_wide and height - 2 * len(figures) >= _TALL_DUEL
    paid = Box(msg("Who pays whom"), spaced(figures) if is_airy else figures, hint)
    duel = [Box(outcome(chosen), explained(chosen, left - FRAME, is_tall))] if chosen else []
    hands = [Box(msg("Hands"), _hands(deal, found.result, right - FRAME, is_wide))] if chosen else []
    rest = [*hands, *_small_print(booked, right)]
    if is_wide:
        top = lines_of([paid])
        rest = [_about(booked, right), *rest]
        rest += _neighbours(found, deal.players, right - FRAME, height - lines_of(rest) - 3)
        lines = abreast([paid, *duel], rest, left, width, height)
    else:
        used = max(*map(cells, paid.lines), cells(line(hint or paid.title)) + 2) + FRAME
        if width - used >= _NARROWEST_ABOUT:
            lines = abreast([paid], [_about(booked, width - used)], used, width)
        else:
            lines = stacked([_about(booked, width), paid], width)
        top = len(lines)
        lines += stacked([*duel, *rest], width, height - top)
    return lines, range(top, top + lines_of(duel))


def _about(booked: BookedDeal, width: int) -> Box:
    width -= FRAME
    told = highlights(booked)
    lines = wrap(joined(told, " · "), width, "accent") if told else []
    lines += wrap(booked.terms.told, width, "soft")
    lines += [
        row for complaint in tell_complaints(booked, is_signed=True) for row in wrap(complaint, width, "warning", "  ")
    ]
    lines += [row for note in booked.notes for row in wrap(msg("note: {text}", text=note), width, "", "  ")]
    return Box(msg("Deal {number}", number=booked.number), lines)


def _neighbours(found: Audit, players: Sequence[str], width: int, room: int) -> list[Box]:
    """Returns a panel of as many of the deals around this one as there is room for, if that is several."""
    here = found.booked.number
    nearest = sorted(found.near, key=lambda it: abs(it.number - here))[: max(room, 0)]
    if len(nearest) < 2:
        return []
    rows: list[Sequence[Part]] = [["", msg("deal"), *players, ""]]
    for booked in sorted(nearest, key=lambda it: it.number):
        rows.append([Span("▸" if booked.number == here else " ", "accent"), *deal_row(booked, players)])
    return [Box(msg("Deals"), columns(rows, ">" * (len(players) + 2) + "<", header=True, width=width))]


def _small_print(booked: BookedDeal, width: int) -> list[Box]:
    """Returns the panels of the house rules, if there are any, and of the history."""
    terms = tell_terms(booked.terms)
    rules = [Box(msg("Rules"), wrap(terms, width - FRAME, "soft"))] if terms != booked.terms.told else []
    return [*rules, Box(msg("History"), _history(booked, width - FRAME))]


def _hands(deal: Deal, result: Result | None, width: int, tall: bool = False) -> list[Line]:
    lines = _seats(result, deal, width, tall) if result else columns(deal.lines.items(), "<<")
    if not scores_as_booked(result, deal):
        lines += wrap(
            msg("This release would score these hands differently; the water is as booked."), width, "warning"
        )
    return lines


def _every_duel(met: Sequence[Duel], width: int) -> list[Line]:
    return [
        row
        for duel in met
        for row in (BLANK, *wrap(outcome(duel), width, "accent bold"), *explained(duel, width, printed=True))
    ]


def _seats(result: Result, deal: Deal, width: int, tall: bool) -> list[Line]:
    size = "small" if width >= 70 else "tight"
    widest = max(cells(line(name)) for name in deal.players) + 2
    if tall and width >= hand_width("tall") + 6 + min(widest, 12):
        size = "tall"
    margin = min(widest, max(width - hand_width(size) - 6, 6))
    lines = []
    for name in deal.players:
        first, *rest = hand_lines(result, name, size)
        won = deal.water[name]
        total = fit(water(won, "bold"), 6, ">") if abs(won) < 10**5 else line(water(won))
        lines.append(line(fit(bold(name), margin - 1), " ", fit(first, hand_width(size)), total))
        lines += [line(" " * margin, row) for row in (*rest, fate(result, name))]
        lines += [BLANK] if size == "tall" and len(deal.players) < 7 else []
    while not plain(lines[-1]).strip():
        lines.pop()
    return lines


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
    result = read_again(other)
    met = duels(other, result)
    calls = section(msg("What decided it"), close_calls(result) if result else [], width)
    paid = [BLANK, heading(msg("Who pays whom")), *grid(other, met, width)]
    return [BLANK, *_hands(other, result, width), *calls, BLANK, *changes, *paid, *_every_duel(met, width)]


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
