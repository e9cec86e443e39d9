"""The longest stall of each page, in a club of 500 nights, against a key's paint at its table.

A stall is how late a ticking task is in the real app's loop, in a pty. Each round is a new process, so first imports
count. A page's figure is that of its worst step, in the median round.
"""

import os
import time
from pathlib import Path
from statistics import median

from club.ledger.players import players
from tests.benchmarks import seasons
from tests.benchmarks.measure import report
from tests.benchmarks.screen import paint_time
from tests.dealing import SWEEP
from tests.tui.driving import in_pty

WATCHED = str(Path(__file__).with_name("watched_app.py"))
ROUNDS, TARGET = 3, 25
ESC, DOWN, END, CLEAR, PAGE_DOWN = "\x1b", "\x1b[B", "\x1b[F", "\x15", "\x1b[6~"
F1, F2, F3, F4, F6, F7, F8, F9, F10 = (
    "\x1bOP",
    "\x1bOQ",
    "\x1bOR",
    "\x1bOS",
    *(f"\x1b[{n}~" for n in (17, 18, 19, 20, 21)),
)
TABLE = (ESC, "Totals")

# By page: keys or the text of some fields, and what is on the screen once they have done their work.
STEPS = {
    "book a deal": [("\n", "booked")],
    "help": [(F1, "A hand"), (END, "Help"), TABLE],
    "palette": [("\x10", "Tab completes"), ("aud", "explain, find"), TABLE],
    "seats": [(F2, "Regulars"), ("Ann, Ben, Cho Lea", "did you mean"), TABLE],
    "stake, undo": [(F6, "Stake and rules"), TABLE, (F4, "Undo deal"), TABLE],
    "rules": [(":rules\n", "Sample deals"), (PAGE_DOWN, "Won with"), TABLE],
    "cost": [
        (":cost\n", "Share a cost"),
        ({"Paid by": "Ann", "Amount": "600", "What for": "beer"}, "THB"),
        ("\n", "laid out"),
    ],
    "audit": [(F3, "Audit"), ("\x1b[D", "Audit")],
    "find": [("/", "Find a deal"), ("7", "Find a deal"), ("\n", "deal 7 of")],
    "what-if": [("w", "What if"), (ESC, "Audit")],
    "best play": [("r", "Best play"), ("r", "Audit")],
    "amend": [
        ("e", "Amend deal"),
        ({"Seat 1": "Ann: +1", "Seat 2": "Ben: -1", "Seat 3": "", "Seat 4": "", "Reason": "slip"}, "Amend deal"),
        ("\n", "amended"),
    ],
    "reprice": [(":reprice\n", "Another stake"), ("10", "THB"), ("\nslip\n", "repriced"), TABLE],
    "summary": [(F9, "Who pays whom"), ("l", "ไทย"), ("llll", "Who pays whom")],
    "summary's review": [("r", "Review ")],
    "summary's copy, save": [
        ("c", "clipboard"),
        ("s", "Format"),
        ("html\n", "Saved"),
        ("s", "Format"),
        ("xlsx\n", "Saved"),
    ],
    "settle-up": [
        ("u", "Who pays whom"),
        (DOWN, "pays"),
        ("\n", "been paid"),
        ("y", "✓"),
        ("\n", "been paid"),
        ("e", "Record a"),
        ("1\n", "paid"),
        (ESC, ""),
    ],
    "summary's pay": [("p", "Record all"), ("y", "Recorded"), TABLE],
    "sessions": [(F7, "Nights"), (END, "Nights"), ("\n", "Who pays whom"), (ESC, "Nights")],
    "books": [("b", "#5"), ("u", "the whole club"), (ESC, "Balances")],
    "books' payment": [
        ("\n", "been paid"),
        ("e", "Record a payment"),
        ("1\n", "✓"),
        ("+", "Record a"),
        ({"From": "Ann", "To": "Ben", "Amount": "5"}, "will be"),
        (ESC, "Books"),
    ],
    "books' other dialogs": [
        ("i", "Where a player"),
        (ESC, "Books"),
        ("h", "the host"),
        ("Ann\n", "this plan instead"),
        ("n", "Books"),
        ("s", "Save"),
        ("\n", "Saved"),
    ],
    "statement": [(":statement\n", "Whose"), ("Ann\n", "balance"), (ESC, "Books")],
    "books' payments, strike": [
        (f"\x1b[Z{END}", "#5"),
        (END, "#4"),
        (END, "#4"),
        ("\n", "Strike #"),
        ("slip\n", "struck"),
        (ESC, "Nights"),
    ],
    "season": [("m", "a deal"), (END, "Season"), ("s", "Save"), ("\n", "Saved")],
    "season's merge": [
        (":players\n", "Regulars"),
        (":merge\n", "Merge a player"),
        ("Ann", "Merge a player"),
        ({"Into": "Zoe"}, "as one"),
        ("\n", "is now"),
        (":unmerge\n", "Take a merge back"),
        ("Ann", "as one"),
        ("\n", "two players again"),
        (ESC, "a deal"),
        (ESC, "Nights"),
        TABLE,
    ],
    "phones": [(F10, "Scan, and tap"), ("\x0f", "Phones are off")],
    "tonight": [
        ("\x14", "Another table"),
        ("Eve, Fai\n", "table 2 of 2"),
        ("+1\n-1\n\n", "booked"),
        (":tonight\n", "sessions 5"),
        TABLE,
    ],
    "end": [(F8, "End "), ("y", "Bills"), TABLE, (F8, "End "), ("y", "Bills")],
    "start": [(ESC, "Regulars"), ("Ann, Ben", "Regulars"), (F2 + DOWN * 2 + " ", "Regulars"), (F2 + "\n", "Totals")],
}


def rest(terminal, quiet=0.3):
    while data := terminal.read(quiet):
        terminal.stream.feed(data)


def fill(terminal, fields):
    """Replaces the text beside each label. It clicks twice, since the first click opens any list."""
    for label, value in fields.items():
        for _ in range(2):  # the form moves as its hint changes
            y = next(y for y, row in enumerate(terminal.text.splitlines(), 1) if f"│  {label} " in row)
            terminal.send(f"\x1b[<0;40;{y}M\x1b[<0;40;{y}m")
            rest(terminal, 0.7)  # longer than any stall
        terminal.send(END + CLEAR + value)
        rest(terminal, 0.7)


def longest_stall(terminal, keys, shown):
    start = time.monotonic()
    if isinstance(keys, dict):
        fill(terminal, keys)
    else:
        if keys.startswith("\n"):
            terminal.pause()
        terminal.send(keys)
    terminal.until(shown)
    rest(terminal)
    notes = Path(os.environ["CLUB_HOME"], "stalls").read_text().splitlines()
    return max((late for at, late in (map(float, note.split()) for note in notes) if at + late > start), default=0)


def one_round():
    """A key's paint, and then each page's stall."""
    ledger, folder = seasons.copy_of(seasons.LARGE), seasons.scratch()
    players.join(ledger, "Zoe")  # who never met Ann, so the two can be merged
    with in_pty(WATCHED, "--db", str(ledger.path), cwd=folder) as terminal:
        terminal.until("Totals")
        paints = [paint_time(terminal, key) for key in "\n".join(SWEEP) + "\n"]
        terminal.stream.feed(terminal.raw)
        stalls = [max(longest_stall(terminal, *step) for step in steps) for steps in STEPS.values()]
    return median(paints), *stalls


def run():
    paint, *stalls = map(median, zip(*(one_round() for _ in range(ROUNDS)), strict=True))
    for page, stall in zip(STEPS, stalls, strict=True):
        report(f"longest stall: {page}", stall, paint, TARGET)
