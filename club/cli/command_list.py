"""Every command, gathered from its file, and the heading that `club --help` lists it under."""

from typer import Typer
from typer.main import get_group

from club.cli.commands import (
    books,
    cards,
    corrections,
    exporting,
    importing,
    kitty,
    money_entries,
    phones,
    play,
    players,
    safety,
    seasons,
    sessions,
)

app = Typer(rich_markup_mode=None)
app.add_typer(play.app)
app.add_typer(phones.app)
app.add_typer(cards.app)
app.add_typer(importing.app)
app.add_typer(sessions.app)
app.add_typer(exporting.app)
app.add_typer(corrections.app)
app.add_typer(books.app)
app.add_typer(money_entries.app)
app.add_typer(kitty.app)
app.add_typer(seasons.app)
app.add_typer(players.app)
app.add_typer(safety.app)

COMMANDS = get_group(app).commands  # by name

HEADINGS = {
    "Playing": ("demo", "serve", "let-in", "score", "rules", "advise", "read"),
    "Sessions": ("sessions", "import", "export", "end", "reopen", "remove", "audit", "find"),
    "Corrections": ("amend", "void", "unvoid", "adjust", "reprice", "retitle", "note", "dispute", "resolve"),
    "Money": ("balances", "settle", "pay", "cost", "payments", "strike", "statement", "opening", "write-off"),
    "Kitty": ("kitty", "dues", "prize"),
    "Players": ("standings", "draw", "players"),
    "Safety": ("verify", "backup", "restore"),
}
