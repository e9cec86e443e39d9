"""The deal being typed: a few lines for each seat, then what the scorer should do next."""

from contextlib import suppress
from functools import lru_cache

from club.domain.sessions.questions import remarks
from club.table.deal_in_hand import Pad, ranks_to_come, typed_rows
from club.views.cards import card_height, card_lines, hand_lines, hand_width, row_label, under_rows
from club.views.text import BLANK, Line, Span, apart, bold, field, fit, line, restyled, soft, water, wrap
from engine import Result, Rules
from engine.cards import RANK_LETTERS, ROW_SIZES, Hand, Water, Word
from engine.errors import HandError
from engine.keyboard import us_keys
from engine.notation import parse_hand
from engine.ranking import read_row
from engine.scoring import read_hand
from engine.transfers import Feat
from engine.verify import whole_deck_dealt
from engine.words import key_name, tell_events

_WATER_WIDTH = 6
_KEY_SIGNS = {"enter": "⏎", "backspace": "⌫", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def seat_blocks(pad: Pad, width: int, size: str, under: int) -> list[list[Line]]:
    """`under` is how many lines each seat has below its cards. The seat with the cursor always has two."""
    margin = min(max(width - hand_width(size) - _WATER_WIDTH, 4), 18)
    return [_seat(pad, seat, width - margin, margin, size, under) for seat in range(len(pad.seats))]


def _seat(pad: Pad, seat: int, width: int, margin: int, size: str, under: int) -> list[Line]:
    name, result = pad.seats[seat], pad.result
    here = (pad.asking[0].player == name) if pad.asking else (seat == pad.seat and not result)
    tall = card_height(size)
    body = hand_lines(result, name, size) if result else list(_typed(pad.texts[seat], pad.rules, size))
    body = [*body, *[BLANK] * tall][: tall + 1]
    last = BLANK
    if result and pad.previewing:
        body[tall // 2] = apart(body[tall // 2], water(result.water[name], "bold"), width)
        last = fate(result, name)
    elif here and not result:
        last = field(us_keys(pad.typed.text), pad.cursor, min(width, hand_width(size) - 1), "field")
    body = [*body, last][: tall + (2 if here and not result else under)]
    for problem in pad.problems:
        body += wrap(f"✗ {problem.message}", width, "error", "  ") if problem.player == name else []
    if pad.asking and here:
        body = [row for row in body if row] + wrap(f"? {pad.asking[0].text} (y/n)", width, "warning bold", "  ")
    label = line(Span("› " if here else "  ", "accent bold"), Span(name, "accent bold" if here else "bold"))
    gutter = [line(fit(label, margin - 1), " ") if at == tall // 2 else line(" " * margin) for at in range(len(body))]
    if here and not result:
        gutter[tall + 1] = fit(Span("› ", "accent bold"), margin, ">")
    return [restyled(left, key=f"seat:{seat}") + row for left, row in zip(gutter, body, strict=True)]


@lru_cache(maxsize=64)
def _typed(text: str, rules: Rules, size: str) -> tuple[Line, ...]:
    """Each row is named as soon as it is whole."""
    with suppress(HandError):
        play = parse_hand(text)
        if isinstance(play, Hand):
            reading = read_hand(play, rules)
            flag = key_name(reading.special) if reading.special else "foul" if reading.foul else ""
            labels = under_rows([row_label(row) for row in reading.rows], size)
            if reading.special:  # its rows are not compared
                labels = line(Span(f"✦ {flag}", "accent bold"))
            elif flag:
                labels = line(labels[:-1], "  ", Span(flag, "warning bold"))
            return *card_lines(play.rows, size), labels
        if play is not Word.STAYED:
            return (line(Span(f"{play} water, unverified" if isinstance(play, Water) else play, "warning")),)
    rows = typed_rows(text)
    whole = [len(row.cards) == places for row, places in zip(rows, ROW_SIZES, strict=False)]
    names = [row_label(read_row(rows[at], rules.rows.wheel) if rows and whole[at] else None) for at in range(3)]
    return *card_lines(rows, size), under_rows(names, size)


def fate(result: Result, name: str) -> Line:
    """A player's kill, special, foul and sweeps."""
    mine = {event.feat: event.detail for event in result.events if event.player == name}
    sweeps = [event for event in result.events if event.feat is Feat.SWEEP]
    swept, by = [e.detail for e in sweeps if e.player == name], [e.player for e in sweeps if e.detail == name]
    if Feat.KILL in mine:
        return line(Span(" ★ KILL ★ ", "kill"), Span(" sweeps the whole table", "accent"))
    if Feat.SPECIAL in mine:
        return line(Span(f" ✦ {key_name(mine[Feat.SPECIAL])} ", "kill"))
    if Feat.FOUL in mine:
        return line(Span("foul", "warning bold"))
    won = Span(f"sweeps {', '.join(swept)}  ", "gain") if swept else ""
    return line(won, Span(f"swept by {', '.join(by)}", "loss") if by else "") if swept or by else BLANK


def status(pad: Pad, number: int, width: int, roomy: bool) -> list[Line]:
    lines = [row for p in pad.problems if not p.player for row in wrap(f"✗ {p.message}", width, "error", "  ")]
    if pad.held:
        keys = "".join(_KEY_SIGNS.get(key, key if len(key) == 1 else f"‹{key}›") for key in pad.held[: width * 2])
        lines.append(apart(line(Span(f"{len(pad.held)} held: ", "warning"), keys), soft("  Esc drops them"), width))
    if pad.asking:
        return [
            *lines,
            line(Span(" y ", "key", "y"), " yes, it stands   ", Span(" n ", "key", "n"), " no, back to the row"),
        ]
    if pad.result:
        notes = [*remarks(pad.result, pad.rules), *["The four-of-each check is off: ranks were filled in"] * pad.filled]
        if not roomy and (told := tell_events(pad.result.events)):
            lines += wrap(" · ".join(told), width, "accent")[:2]
        lines += [row for note in notes for row in wrap(f"! {note}", width, "warning", "  ")]
        kitty = line(soft("kitty "), water(pad.result.kitty)) if pad.result.kitty else ""
        ask = line(Span(" Enter ", "key", "enter"), bold(f" books deal {number}"), soft("   ↑↓ changes a hand"))
        return [*lines, apart(ask, kitty, width)]
    return [*lines, _to_come(pad)]


def _to_come(pad: Pad) -> Line:
    if not any(pad.texts):
        return line(soft("Type a hand and Enter, as "), "AK7 88442 AQJ93f", soft("  (f marks a flush)"))
    if not any(row.cards for text in pad.texts for row in typed_rows(text)):
        return BLANK
    left = ranks_to_come(pad)
    over = [Span(f"{RANK_LETTERS[rank]} is {-count} over  ", "error") for rank, count in left.items() if count < 0]
    if not whole_deck_dealt(len(pad.seats), pad.rules):
        return line(*over, soft("The four-of-each check is off: not every card is dealt"))
    counts = " ".join(f"{RANK_LETTERS[rank]}×{count}" for rank, count in left.items() if count > 0)
    return line(*over, soft(f"still to come: {counts}" if counts else "every card is in; Ctrl+U clears a hand"))
