"""The deal in hand, drawn: a few lines for each seat, then what the scorer should do next."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from club.domain.sessions.questions import remarks
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.keyboard import Doubt, Keyboard
from club.evening.table.deal_in_hand import Asking, DealInHand, Entering, Picking, Ready, ranks_to_come, typed_rows
from club.evening.table.live import LiveTable
from club.language import spoken
from club.tui.screens.table.status_lines import pick_lines
from club.views import cards
from club.views.text import BLANK, Line, Part, Span, apart, bold, fit, line, soft, water, wrap
from engine import Result, Rules
from engine.cards import NO_MARKS, ROW_SIZES, Hand, Marks, Word
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.notation.vocabulary import as_meant
from engine.ranking import read_row
from engine.scoring.card_checks import whole_deck_dealt
from engine.scoring.scorer import read_hand
from engine.transfers import Feat
from engine.wording.hands import key_name, rank_sign, tell_events
from engine.wording.labels import FEATS
from engine.wording.messages import joined, msg, plural

_WATER_WIDTH = 6
_KEY_SIGNS = {"enter": "⏎", "backspace": "⌫", "up": "↑", "down": "↓", "left": "←", "right": "→"}


class Room(NamedTuple):
    width: int
    size: str  # of a card
    under: int  # how many lines each seat has below its cards: 2, 1 or 0

    @property
    def margin(self) -> int:
        """For the names."""
        return min(max(self.width - cards.hand_width(self.size) - _WATER_WIDTH, 4), 18)

    @property
    def middle(self) -> int:
        """Of a card's lines."""
        return cards.card_height(self.size) // 2


def current_seat(keyboard: Keyboard) -> str | None:
    """Who is being typed, or asked about."""
    stage = keyboard.table.deal.stage
    if isinstance(stage, Asking):
        return stage.questions[0].player
    if isinstance(stage, Picking):
        pick = keyboard.table.deal.pick
        return pick.player if pick else None
    if isinstance(stage, Ready):
        return keyboard.spare.player if isinstance(keyboard.spare, Doubt) else None
    return keyboard.player


def seat_lines(keyboard: Keyboard, name: str, room: Room) -> list[Line]:
    """The current seat lies on one band, with its entry line beside its name and above its cards."""
    deal, is_current = keyboard.table.deal, name == current_seat(keyboard)
    width, height, middle = room.width - room.margin, cards.card_height(room.size), room.middle
    if isinstance(deal.stage, Ready):
        body = _scored(deal.stage.result, name, room)
    elif isinstance(deal.stage, Asking) and not deal.hidden:  # the places would tell of hidden hands
        body = _padded(cards.hand_lines(deal.stage.result, name, room.size), height + 2)[: height + room.under]
    else:
        body = _padded(_unscored(keyboard.table, name, is_current, room.size), height + 2)[: height + room.under]
        if is_current and isinstance(deal.stage, Entering):
            entry = entry_line(keyboard.line, min(width, cards.hand_width(room.size) - 1))
            body, middle = [entry, *body[: height + 1]], 0
    remarks_ = [row for p in deal.problems if p.player == name for row in _error(p.message, width)]
    if is_current and isinstance(deal.stage, Asking):
        remarks_ = wrap(msg("? {question} (y/n)", question=deal.stage.questions[0].text), width, "warning bold", "  ")
    if remarks_:
        body = [*(row for row in body if row), *remarks_]
    has_fate = isinstance(deal.stage, Ready) and room.under > 1  # which tells of the bank and the bet
    role = NO_MARKS if has_fate or not deal.rules.banker.enabled else deal.banking_in_force.marks_for(name)
    lines = _named(Span(name, "accent bold" if is_current else "bold"), body, middle, room, role)
    if not is_current:
        return [line("  ", row) for row in lines]
    return [_on_band(fit(line(Span("▌ ", "accent"), row), room.width)) for row in lines]


def booked_lines(result: Result, room: Room) -> list[Line]:
    """Every seat of a deal that had no preview."""
    seats = (_named(bold(name), _scored(result, name, room), room.middle, room) for name in result.plays)
    return [line("  ", row) for seat in seats for row in seat]


def _named(name: Span, body: list[Line], at: int, room: Room, role: Marks = NO_MARKS) -> list[Line]:
    """The bank or a bet stands under the name; or, in a seat of one line, as a sign after it."""
    margin: dict[int, Part] = {at: name}
    if role != NO_MARKS and at + 1 < len(body):
        margin[at + 1] = Span(FEATS[Feat.BANK] if role.bank else msg("bet {times}", times=role.bet), "accent")
    elif role != NO_MARKS:
        sign = "◆" if role.bank else f"×{role.bet}"
        margin[at] = line(fit(name, max(room.margin - 3 - len(sign), 1)), Span(sign, "accent"))
    return [line(fit(margin.get(y, ""), room.margin - 3), " ", row) for y, row in enumerate(body)]


def _scored(result: Result, name: str, room: Room) -> list[Line]:
    height = cards.card_height(room.size)
    body = _padded(cards.hand_lines(result, name, room.size), height + 1)
    body[room.middle] = apart(body[room.middle], line(water(result.water[name], "bold"), " "), room.width - room.margin)
    return [*body, cards.fate(result, name)][: height + room.under]


def _unscored(table: LiveTable, name: str, is_current: bool, size: str) -> list[Line]:
    deal = table.deal
    if name not in deal.hidden or (is_current and deal.hands[name]):
        lines = list(_typed(deal.hands[name], deal.rules, size, spoken()))
        awaits_phone = name in table.on_phones and not deal.hands[name]
        return [*lines[:-1], line(soft(msg("to come from a phone")))] if awaits_phone else lines
    face = [cards.without_cards(Word.ESCAPE)] if deal.hidden[name] == Word.ESCAPE else cards.face_down(size)
    how = soft(msg(" · typing replaces it, and Ctrl+U drops it")) if is_current else ""
    return [*face, line(Span(msg("✓ from a phone"), "gain"), how)]


def _padded(lines: list[Line], height: int) -> list[Line]:
    return [*lines, *(BLANK for _ in range(height - len(lines)))]


def _on_band(text: Line) -> Line:
    return tuple(span._replace(style=f"band {span.style}") for span in text)


def _error(why: str, width: int) -> list[Line]:
    return wrap(msg("✗ {why}", why=why), width, "error", "  ")


def entry_line(entry: EntryLine, width: int) -> Line:
    """Scrolled so that the cursor shows. Thai words show as words, and keys of the Thai layout as cards."""
    text = entry.text if ":" in entry.text else as_meant(entry.text)
    before, after = text[: entry.cursor], text[entry.cursor :] + " "
    while cell_len(before) > max(width - 3, 1):
        before = "…" + before[max(2, len(before) - 2 * width) :]
    under = next(at for at in range(1, len(after) + 1) if cell_len(after[:at]))
    shown = fit(line(before, Span(after[:under], "cursor"), after[under:]), width)
    return tuple(span._replace(style=f"field {span.style}") for span in shown)


@lru_cache(maxsize=64)
def _typed(text: str, rules: Rules, size: str, language: str) -> tuple[Line, ...]:
    """Each row is named as soon as it is whole. The language is for the cache."""
    with suppress(HandError):
        play = parse_hand(text)
        if isinstance(play, Hand):
            return *cards.card_lines(play.rows, size), _reading(play, rules, size)
        if play is not Word.STAYED:
            return (cards.without_cards(play),)
    rows, labels = typed_rows(text), list[Part]()
    for row, places in zip(rows, ROW_SIZES, strict=False):
        labels.append(cards.row_label(row, read_row(row, rules.order), size) if len(row.cards) == places else "")
    return *cards.card_lines(rows, size), cards.under_rows(labels, size) if any(labels) else BLANK


def _reading(hand: Hand, rules: Rules, size: str) -> Line:
    reading = read_hand(hand, rules)
    if reading.special:  # its rows are not compared
        return line(Span("✦ ", "accent"), Span(key_name(reading.special), "accent bold"))
    named = [cards.row_label(row, strength, size) for row, strength in zip(hand.rows, reading.rows, strict=True)]
    labels = cards.under_rows(named, size)
    return line(labels, Span(FEATS[Feat.FOUL], "warning bold")) if reading.foul else labels


def status_lines(keyboard: Keyboard, room: Room) -> list[Line]:
    deal, width = keyboard.table.deal, room.width
    errors = [problem.message for problem in deal.problems if not problem.player]
    lines = [row for why in (*errors, keyboard.complaint) if why for row in _error(why, width)]
    if keyboard.held:
        keys = "".join(_KEY_SIGNS.get(key, key if len(key) == 1 else f"‹{key}›") for key in keyboard.held[: width * 2])
        count = Span(plural("{n} held: ", "{n} held: ", len(keyboard.held)), "warning")
        lines.append(apart(line(count, keys), line("  ", soft(msg("Esc drops them"))), width))
    lines += [row for note in deal.notes for row in wrap(msg("note: {text}", text=note), width, "soft", "  ")[:1]]
    if isinstance(deal.stage, Asking):
        return [*lines, _yes_or_no(msg("yes, it stands"), msg("no, back to the row"))]
    if isinstance(deal.stage, Picking):
        return [*lines, *pick_lines(deal.pick, deal.stage.again, width)]
    if isinstance(deal.stage, Entering):
        return [*lines, _to_come(deal)]
    if isinstance(spare := keyboard.spare, Doubt):
        question = msg(
            "? {hand} is close to {name}'s hand. Does it correct it?", hand=spare.line.text, name=spare.player
        )
        answers = _yes_or_no(msg("yes, change that hand"), msg("no, book this deal and start the next"))
        return [*lines, *wrap(question, width, "warning bold", "  "), answers]
    return [*lines, *_preview(keyboard, deal.stage.result, spare, room)]


def _yes_or_no(yes: str, no: str) -> Line:
    return line(Span(" y ", "key", "y"), " ", yes, "   ", Span(" n ", "key", "n"), " ", no)


def _preview(keyboard: Keyboard, result: Result, spare: EntryLine, room: Room) -> list[Line]:
    deal, number, lines = keyboard.table.deal, keyboard.table.number, []
    if room.under < 2 and (told := tell_events(result.events)):
        lines += wrap(joined(told, " · "), room.width, "accent")[:2]
    notes = list(remarks(result, deal.rules))
    if deal.filled:
        notes.append(msg("The four-of-each check is off: ranks were filled in"))
    lines += [row for note in notes for row in wrap(msg("! {remark}", remark=note), room.width, "warning", "  ")]
    ask = line(Span(" Enter ", "key", "enter"), " ", bold(msg("books deal {n}", n=number)), "   ")
    if spare.text:
        return [*lines, line(ask, soft(msg("and starts the next:")), " ", entry_line(spare, 28))]
    kitty = line(soft(msg("kitty")), " ", water(result.kitty)) if result.kitty else ""
    return [*lines, apart(line(ask, soft(msg("↑↓ changes a hand"))), kitty, room.width)]


def _while_hidden(deal: DealInHand) -> str:
    """No ranks are counted, since those would tell of the hidden hands."""
    if deal.waiting:
        return msg("Hidden until all are in. Waiting for {names}", names=joined(deal.waiting))
    if deal.problems:
        return msg("The hands stay hidden while they are checked; :show turns them over")
    return msg("All are in; Enter checks the deal")


def _to_come(deal: DealInHand) -> Line:
    if deal.hidden:
        return line(soft(_while_hidden(deal)))
    if deal.is_empty:
        return line(soft(msg("Type a hand and Enter, as {hand}  (f marks a flush)", hand="AK7 88442 AQJ93f")))
    if not any(row.cards for text in deal.hands.values() for row in typed_rows(text)):
        return BLANK
    left = ranks_to_come(deal)
    over = [msg("{rank} is {n} over", rank=rank_sign(rank), n=-n) for rank, n in left.items() if n < 0]
    warning = line(Span(joined(over), "error"), "  ") if over else BLANK
    if not whole_deck_dealt(len(deal.seats), deal.rules):
        return line(warning, soft(msg("The four-of-each check is off: not every card is dealt")))
    if counts := " ".join(f"{rank_sign(rank)}×{count}" for rank, count in left.items() if count > 0):
        return line(warning, soft(msg("still to come: {ranks}", ranks=counts)))
    return line(warning, soft(msg("every card is in; Ctrl+U clears a hand")))
