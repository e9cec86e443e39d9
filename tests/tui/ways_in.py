"""The keys that open each screen and dialog from the table, and a walk through them all."""

import re
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from club.evening.phones.links import PhoneLink, link_path, save_link
from club.language import tr
from club.ledger.sessions import sessions
from club.ledger.store.backups import backup
from engine.wording.messages import msg
from tests.dealing import DATA, KILL, lines
from tests.depth import IS_DEEP
from tests.tui.driving import Obey, Paste, ToField, ToPanel

ODD = ["[/", "[b]王", "$甲", "[@click=q]"]  # names that Textual would take for markup


class Way(NamedTuple):
    name: str
    steps: Sequence  # bursts of keys, and functions that do something to the ledger between them
    title: str  # the message that heads what opens
    onward: Sequence["Way"] = ()  # the ways from there


def _take_a_copy(ledger):
    backup(ledger.path, ledger.path.with_name("older.db"))


def _put_the_copy_back(ledger):
    shutil.copyfile(ledger.path.with_name("older.db"), ledger.path)


_AUDIT = [
    Way("what-if", ["w"], "What if, in deal {n}? Nothing is booked"),
    Way("amend", ["e"], "Amend deal {n}"),
    Way("swap-booked", [Obey("swap")], "Swap two hands"),
    Way("void", ["v"], "Void deal {n}"),
    Way("reprice", [Obey("reprice")], "Another stake or other rules"),
    Way("find", ["/"], "Find a deal"),
    Way("unvoid", ["/2\nv"], "Bring back deal {n}"),
]
_BOOKS = [
    Way("tick", ["\n"], "Has this been paid?"),
    Way("payment", ["+"], "Record a payment"),
    Way("dues", [Obey("dues")], "Dues"),
    Way("purse", [Obey("purse")], "Share a purse"),
    Way("pay-to", ["i"], "Where a player is paid"),
    Way("ask-player", ["h"], "Pay through the host"),
    Way("save-csv", ["s"], "Save"),
    Way("statement", [Obey("statement"), ["right"], "\n"], "Statement: {name}"),
    Way("strike", [ToPanel("Payments"), "\n"], "Strike #{n}"),
    Way("kitty", [Obey("prize"), ["right"], ToField("Amount"), "5\n奖\nk"], "The kitty"),
]
_SEASON = [
    Way("what-counts", ["/"], "What counts"),
    Way("ranking", [["f6"]], "How {title} is ranked"),
    Way("player", [["end"], "\n"], "Season"),
]
_SAME = Way("the-same", ["借.db\n"], "The same?", [Way("add", ["y"], "Add these?")])
_SESSIONS = [
    Way("retitle", ["e"], "Title and date"),
    Way("void-session", ["v"], "Void all of session {n}"),
    Way("lend", ["s"], "Save a copy to lend"),
    Way("import", [Paste(DATA / "inputs" / "旧账")], "旧账"),
    Way("bring-in", [["ctrl+o"]], "Bring a file in", [_SAME]),
]
# A walk takes them in this order, so those that leave something changed come last.
WAYS_IN = [
    Way("palette", [":"], "a command, as audit 7; Tab completes it"),
    Way("help", [Obey("help")], "Help"),
    Way("seats", [Obey("seats")], "Seats"),
    Way("undo", [Obey("undo")], "Undo deal {n}?"),
    Way("picker", [Obey("cards")], "{name}'s hand"),
    Way("stake", [Obey("stake")], "Stake and rules"),
    Way("end", [Obey("end")], "End {title}?"),
    Way("swap", [Obey("swap")], "Swap two hands"),
    Way("adjust", [Obey("adjust")], "Adjust"),
    Way("remark", [Obey("note")], "Note on deal {n}"),
    Way("cost", [Obey("cost")], "Share a cost"),
    Way("leave", [Obey("leave")], "Someone leaves"),
    Way("new-table", [Obey("new-table")], "Another table"),
    Way("rules", [Obey("rules")], "House rules"),
    Way("audit", [Obey("audit")], "Audit: {title}", _AUDIT),
    Way("summary", [Obey("summary")], "Who pays whom", [Way("settle", ["u"], "Settle up"), Way("save", ["s"], "Save")]),
    Way("season", [Obey("season")], "Season", _SEASON),
    Way("players", [Obey("players")], "Players", [Way("merge", [Obey("merge")], "Merge a player")]),
    Way("books", [Obey("books")], "Books", _BOOKS),
    Way(
        "phones",
        [Obey("phones")],
        "Phones",
        [
            Way("free-seat", ["f"], "Free a seat"),
            Way("new-link", [["ctrl+l"]], "Make a new link?"),
            Way("let-in", [Obey("let-in")], "Let a phone in"),
        ],
    ),
    Way("sessions", [Obey("sessions")], "Sessions", [*_SESSIONS, Way("start", ["+"], "New session")]),
    Way("misdeal", ["foul\n" * 4, ["ctrl+n"]], "Throw deal {n} in?"),
    Way("banker", [Obey("stake"), ToField("Rules"), "banker\n", Obey("banker")], "Banker and bets"),
    Way("bring-back", [Obey("undo y"), Obey("end"), "z"], "Book these hands again, as deal {n}?"),
    Way("move", [Obey("new-table"), "戊, 己\n", Obey("move")], "Move a player"),
    Way("remove", [Obey("new-table"), "子, 丑\n", Obey("end"), "v"], "Remove {title}?"),
    Way(
        "round",
        [Obey("round")],
        "Next round",
        [Way("draw", ["壬, 癸\n", "杯\n"], "Start this round of {competition}?")],
    ),
    Way(
        "lost-deals",
        [Obey("new-table"), "庚, 辛\n", _take_a_copy, "+1\n-1\n\n", _put_the_copy_back, "\n"],
        "Bring back {what}, lost from the ledger?",
    ),
]


def odd_session(ledger, club, sheet, names, title):
    """Leaves session 1 open with a void deal, a payment and a phone, and beside it a lent copy with a name in doubt."""
    deals = "".join(f"deal{void}\n{lines(KILL, names)}" for void in ("", " void", ""))
    club("import", sheet(f"title: {title}\nstake: 5\n{deals}note: {title}\n"))
    club("pay", names[1], names[0], 1, "--note", title)
    lent = backup(ledger.path, ledger.path.with_name("借.db"))
    misspelt = names[3] + names[3][-1]
    club("--db", lent, "import", sheet(f"title: {title}\ndate: 2020-01-01\n{names[0]}: +1\n{misspelt}: -1"))
    club("reopen", 1)
    link = PhoneLink(host="127.0.0.1", holders={names[0]: "a phone"})
    save_link(link_path(ledger.path, sessions.by_number(ledger, 1).id), link)


def paths(ways=WAYS_IN):
    """Yields, for each screen, the ways that lead to it from the table."""
    for way in ways:
        yield [way]
        yield from ([way, *rest] for rest in paths(way.onward))


async def go_in(press, way):
    """Takes a way, checks that its screen opened, in whatever language, and returns what that shows."""
    before = press.app.screen
    for step in way.steps:
        if callable(step):
            await press.settle()
            step(press.app.ledger)
        elif isinstance(step, ToField | ToPanel) or (isinstance(step, Obey) and not IS_DEEP):
            await press.do(step)
        else:
            press.send(step)
    shown = await press.settled()
    rows = [row for row in shown.splitlines() if row]
    headings = [*rows[:2], *(row for row in rows if "╭" in row)]
    title = tr(msg(way.title, **dict.fromkeys(re.findall(r"\{(\w+)\}", way.title), "#"))).split("#")
    is_headed = any(all(part.strip() in row for part in title) for row in headings)
    assert is_headed and press.app.screen is not before, f"{way.name} did not open:\n{shown}"
    return shown


async def walk(press, look):
    """Opens every screen in one app, and awaits `look(press, name)` at each, with the name of its way."""
    await look(press, "table")

    async def visit(way):
        await go_in(press, way)
        await look(press, way.name)
        opened = press.app.screen
        for onward in way.onward:
            await visit(onward)
        if press.app.screen is opened:
            await press.do(["escape"])

    for way in WAYS_IN:
        table = press.app.screen
        await visit(way)
        if press.app.screen is not table:
            press.app.go.table(sessions.by_number(press.app.ledger, 1).id)
            await press.settle()
