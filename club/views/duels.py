"""Who pays whom in one deal as a grid, and one duel row against row, with its sum."""

from collections.abc import Sequence
from itertools import zip_longest

from club.domain.reports.duels import Duel, RowDuel, Side
from club.domain.sessions.entries import Deal
from club.views.cards import card_height, card_width, face
from club.views.tables import fitted
from club.views.text import BLANK, Line, Part, Span, beside, bold, cells, fit, line, restyled, soft, water, wrap
from engine.cards import ROW_SIZES
from engine.wording.hands import party_name, row_title, signed
from engine.wording.messages import msg

_SIGN = 5  # the width of what stands between two rows
_NARROWEST_SUM = 50


def grid(deal: Deal, duels: Sequence[Duel], width: int, chosen: Duel | None = None) -> list[Line]:
    """Draws what each party won from each other, and in all. A figure's key is the place of its duel in `duels`."""
    won: dict[tuple[str, str], Line] = {}
    for at, duel in enumerate(duels):
        for pair, amount in (((duel.one, duel.other), duel.water), ((duel.other, duel.one), -duel.water)):
            figure = Span(f"[{signed(amount)}]", "accent cursor") if duel is chosen else line(" ", water(amount), " ")
            won[pair] = restyled(line(figure), key=str(at))
    parties = list(deal.water) if duels else []
    widest = max((width - 8) // (len(deal.water) + 1) - 2, 3)

    def short(party: str, most: int) -> Line:
        name = line(party_name(party))
        return fit(name, min(cells(name), most))

    rows: list[Sequence[Part]] = [
        [msg("won from") if duels else "", *(line(short(name, widest - 1), " ") for name in parties), msg("total")]
    ]
    for one, total in deal.water.items():
        figures = (won.get((one, other), soft("· ")) for other in parties)
        rows.append(
            [restyled(short(one, max(widest, 8) if duels else width // 2), "bold"), *figures, water(total, "bold")]
        )
    return fitted(rows, "<>", width, header=True)


def outcome(duel: Duel) -> str:
    """Says who pays whom in a duel."""
    one, other = party_name(duel.one), party_name(duel.other)
    if not duel.water:
        return msg("{payer} and {payee} are even", payer=one, payee=other)
    return msg("Why {payer} pays {payee} {water}", payer=other, payee=one, water=duel.water)


def explained(duel: Duel, width: int, tall: bool = False, printed: bool = False) -> list[Line]:
    """Draws two hands row against row, and the sum beside them if there is room, or else under them.

    What is `printed` may have no styles, so there the deciding cards are also underlined, and the sum is always under.
    """
    if not duel.rows:
        return _sum(duel, width, tall)
    size = "tall" if tall and width >= _rows_width("tall") else "small" if width >= _rows_width("small") else "tight"
    left = _rows_width(size) + 4
    if width - left >= _NARROWEST_SUM and not printed:
        return beside(_rows(duel, size, left - 2), _sum(duel, width - left, tall), left)
    return [*_rows(duel, size, width, printed), *_sum(duel, width, tall)]


def _margin() -> int:
    return max(cells(line(row_title(row))) for row in range(len(ROW_SIZES))) + 2


def _rows_width(size: str) -> int:
    return _margin() + 2 * max(ROW_SIZES) * card_width(size) + _SIGN


def _rows(duel: Duel, size: str, width: int, underlined: bool = False) -> list[Line]:
    margin, hand = _margin(), max(ROW_SIZES) * card_width(size)
    gap = [BLANK] if size == "tall" else []
    one, other = (bold(party_name(name)) for name in (duel.one, duel.other))
    lines = [*gap, line(" " * margin, fit(one, hand + _SIGN - 1), " ", fit(other, hand))]
    for at, row in enumerate(duel.rows):
        sign = {duel.one: ">", duel.other: "<"}.get(row.winner, "=" if row.why else "")
        for y, (left, right) in enumerate(zip(_cards(row.one, row, size), _cards(row.other, row, size), strict=True)):
            title, between = (row_title(at), sign) if y == card_height(size) // 2 else ("", "")
            middle = fit(Span(f"{between} ", "accent bold"), _SIGN, "^")
            lines.append(line(fit(title, margin), fit(left, hand), middle, right))
        if underlined and (row.one.deciding or row.other.deciding):
            lines.append(line(" " * margin, fit(_underline(row.one, size), hand + _SIGN), _underline(row.other, size)))
        names = line(fit(soft(row.one.name), hand + _SIGN), soft(row.other.name))
        told = wrap(row.why, width - margin, "soft") if row.why else [names]
        lines += [*(line(" " * margin, why) for why in told), *gap]
    return lines


def _cards(side: Side, row: RowDuel, size: str) -> list[Line]:
    """Draws one row. Where the rows were compared, the cards that decided it are lit and the rest are dull."""
    lines: list[list[Part]] = [[] for _ in range(card_height(size))]
    for at, card in enumerate(side.cards):
        for parts, span in zip(lines, face(card, side.is_marked, size), strict=True):
            if at in side.deciding:
                span = span._replace(style=f"{span.style} lit")
            elif row.why:
                span = span._replace(style=span.style.replace("card", "dull"))
            parts += [span, " " * (card_width(size) - len(span.text))]
    return [line(*parts) for parts in lines]


def _underline(side: Side, size: str) -> Span:
    marks = ("▔" if at in side.deciding else " " for at in range(len(side.cards)))
    return Span("".join(mark * (card_width(size) - 1) + " " for mark in marks), "accent")


def _sum(duel: Duel, width: int, tall: bool) -> list[Line]:
    """Draws why the rows were not compared, and then each transfer with the sum so far."""
    lines = [row for note in duel.notes for row in wrap(note, width, "warning", "  ")]
    size = max((len(signed(figure)) for step in duel.steps for figure in (step.water, step.total)), default=0)
    room = max(width - 2 * size - 5, 12)
    told = [wrap(step.told, room, indent="  ") for step in duel.steps]
    room = min(room, max([44, *(cells(row) for rows in told for row in rows)]))
    for step, rows in zip(duel.steps, told, strict=True):
        total = Span(signed(step.total), "accent bold" if step is duel.steps[-1] else "soft")
        figures = line("  ", fit(water(step.water), size, ">"), soft(" → "), fit(total, size, ">"))
        lines += [BLANK] if tall else []
        lines += [line(fit(row, room), end) for row, end in zip_longest(rows, [figures], fillvalue=BLANK)]
    return lines or [line(soft(msg("No water or money moves.")))]
