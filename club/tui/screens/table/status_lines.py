"""Draws what is under the seats: errors, held keys, and what the scorer should do next."""

from club.domain.sessions.questions import remarks
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.keyboard import Doubt, Keyboard
from club.evening.table import pictured
from club.evening.table.deal_in_hand import Asking, DealInHand, Entering, Picking, ranks_to_come, typed_rows
from club.evening.table.pick_questions import Pick
from club.tui.screens.table.seat_lines import Room, entry_line
from club.tui.widgets.report import error_lines
from club.views.text import BLANK, Line, Span, apart, bold, cells, fit, line, soft, water, wrap
from engine import Result
from engine.scoring.card_checks import whole_deck_dealt
from engine.wording.hands import rank_sign, tell_events
from engine.wording.messages import joined, msg, plural

_WIDEST = 16  # of a name
_KEY_SIGNS = {"enter": "⏎", "backspace": "⌫", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def status_lines(keyboard: Keyboard, room: Room) -> list[Line]:
    """Returns the lines under the seats, for the stage that the deal is in."""
    deal, width = keyboard.table.deal, room.width
    errors = [problem.message for problem in deal.problems if not problem.player]
    lines = [row for why in (*errors, keyboard.complaint) if why for row in error_lines(why, width)]
    if keyboard.held:
        keys = "".join(_KEY_SIGNS.get(key, key if len(key) == 1 else f"‹{key}›") for key in keyboard.held[: width * 2])
        count = Span(plural("{n} held: ", "{n} held: ", len(keyboard.held)), "warning")
        lines.append(apart(line(count, keys), line("  ", soft(msg("Esc drops them"))), width))
    lines += [row for note in deal.notes for row in wrap(msg("note: {text}", text=note), width, "soft", "  ")[:1]]
    if isinstance(deal.stage, Asking):
        return [*lines, _yes_or_no(msg("yes, it stands"), msg("no, back to the row"))]
    if isinstance(deal.stage, Picking):
        return [*lines, *_pick_lines(deal.pick, deal.stage.again, width)]
    if isinstance(deal.stage, Entering):
        return (
            [*lines, *_picture_lines(keyboard, width)] if deal.pictured else [*lines, *_objection(deal), _to_come(deal)]
        )
    if isinstance(spare := keyboard.spare, Doubt):
        question = msg(
            "? {hand} is close to {name}'s hand. Does it correct it?", hand=spare.line.text, name=spare.player
        )
        answers = _yes_or_no(msg("yes, change that hand"), msg("no, book this deal and start the next"))
        return [*lines, *wrap(question, width, "warning bold", "  "), answers]
    return [*lines, *_preview(keyboard, deal.stage.result, spare, room)]


def _pick_lines(pick: Pick | None, again: str, width: int) -> list[Line]:
    """Returns a question about the banker, the horse or a suit, with the key for each answer.

    With no `pick`, only phones can answer. Who was asked stays unsaid, since it tells of their hands.
    """
    lines = error_lines(again, width) if again else []
    if pick is None:
        return [*lines, line(soft(msg("Suits decide a tie. Waiting for the phones; :show asks here instead")))]
    lines += wrap(msg("? {question}", question=pick.text), width, "warning bold", "  ")
    for key, label, _ in pick.options:
        option = line("  ", Span(f" {key} ", "key", key), " ", fit(bold(label), min(cells(line(label)), _WIDEST)))
        if cells(lines[-1]) + cells(option) <= width:
            lines[-1] = line(lines[-1], option)
        else:
            lines.append(option)
    return lines


def _picture_lines(keyboard: Keyboard, width: int) -> list[Line]:
    """Returns whose picture waits, and the offer to book it."""
    deal = keyboard.table.deal
    assert deal.pictured
    if names := pictured.missing(deal):
        return wrap(
            msg("The picture has no whole hand for {names}; ← mends one", names=joined(names)), width, "warning"
        )
    by = msg("{name}'s picture", name=deal.pictured.by) if deal.pictured.by else msg("From the picture")
    does = msg("books deal {n}", n=keyboard.table.number) if pictured.preview(deal) else msg("checks the deal")
    ask = line(Span(by, "accent"), "  ", Span(" Enter ", "key", "enter"), " ", bold(does), "  ")
    names_hint = msg("Wrong names? :turn moves them round, :reverse flips them, :swap trades two")
    return [fit(line(ask, soft(msg("← mends a hand"))), width), *wrap(names_hint, width, "soft")]


def _objection(deal: DealInHand) -> list[Line]:
    told = (
        msg("{name} says that the picture is wrong, so it was not booked.", name=name) for name in deal.phones.objectors
    )
    return [line(Span(text, "warning")) for text in told][-1:]


def _yes_or_no(yes: str, no: str) -> Line:
    return line(Span(" y ", "key", "y"), " ", yes, "   ", Span(" n ", "key", "n"), " ", no)


def _preview(keyboard: Keyboard, result: Result, spare: EntryLine, room: Room) -> list[Line]:
    """Returns the remarks on a deal that is ready, and the offer to book it."""
    deal = keyboard.table.deal
    number = keyboard.table.number
    lines = []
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
    """Says what the deal waits for. It counts no ranks, since those would tell of the hidden hands."""
    if deal.waiting:
        return msg("Hidden until all are in. Waiting for {names}", names=joined(deal.waiting))
    if deal.problems:
        return msg("The hands stay hidden while they are checked; :show turns them over")
    return msg("All are in; Enter checks the deal")


def _to_come(deal: DealInHand) -> Line:
    """Returns the hint under a deal that is being entered, which is mostly the ranks not yet typed."""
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
