"""Runs every command, and reads a picture by each way in. It is for a network namespace of its own."""

import fcntl
import shutil
import socket
import struct
import sys
from pathlib import Path

from club.cli import main
from club.disk.folders import home
from club.ledger.store.ledger import Ledger
from tests.cli.commands import EVERY_COMMAND, arguments_of, example_of
from tests.dealing import ROOT
from tests.depth import depth
from tests.photo.pictures import bare_table, path_of
from tests.shortcuts import take_shortcuts
from tests.tui.driving import in_pty
from tests.web.serving import Client, serving, start_night

PICTURE = depth(bare_table(), path_of("spread").read_bytes())  # `club read` has the cards in any case
# Where the help's example does not suit the ledger as the commands before it leave it.
INSTEAD = {
    ("import",): "club import friday.txt",
    ("reopen",): "club reopen 1",
    ("retitle",): "club retitle 1 --title Shop --reason late",
    ("strike",): "club strike 1 --reason twice",
    ("write-off",): "club write-off Ben Ann 1 THB --reason rounded",
    ("verify",): "club verify",
    ("players", "rename"): "club players rename Cho Chou",
    ("dues",): "club dues 1 THB --for all --reason March",
    ("kitty", "spend"): "club kitty spend 1 THB --reason packs",
}


def club(*args):
    """In this process, which strace watches as well as any, so that the libraries load only once."""
    sys.argv = ["club", *args]
    try:
        main()
    except SystemExit as stopped:
        assert not stopped.code, args


def raise_loopback():
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, IFF_UP


def commands():
    shutil.copy(ROOT / "sample_sessions/3-friday.txt", "friday.txt")
    shutil.copy(path_of("spread"), "hand.jpg")
    Path("hands.txt").write_text("Ann: +3\nBen: -3\n")
    Path("other.txt").write_text("Anne: +1\nBen: -1\n")
    for words in EVERY_COMMAND:
        if words == ("players", "merge"):
            club("import", "other.txt")
        if words not in (("demo",), ("serve",), ("let-in",), ("remove",)):
            club(*arguments_of(INSTEAD.get(words, example_of(words))))
    club("export", "1", "-o", "night.png")
    club("export", "all", "--format", "xlsx", "-o", "players.xlsx")
    club("remove", str(start_night(Ledger(home() / "club.db"), ["Uma", "Vic"]).number))


def photograph_from_a_phone():
    with serving("1") as server:
        club("let-in", Client(server.link).post("api/ask", json={"player": "Ben"}).json()["asking"][0])
        assert Client(server.link, "Ann").post("api/photo", content=PICTURE).is_success


def drop_a_picture():
    Path("table.jpg").write_bytes(PICTURE)
    with in_pty("-m", "club", "demo") as terminal:
        terminal.until("F1")
        terminal.paste(Path("table.jpg").absolute())
        terminal.until(depth("aw no cards", "'s cards"))
        terminal.send(b"\x11")  # Ctrl+Q
        assert terminal.exit_code() == 0


if __name__ == "__main__":
    take_shortcuts()
    raise_loopback()
    commands()
    photograph_from_a_phone()
    drop_a_picture()
