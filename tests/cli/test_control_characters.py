"""Nothing in an argument, a variable or a file can send the terminal a command."""

import json
import re
import shlex
import sys

import pytest

from tests.cli.commands import EVERY_COMMAND, arguments_of, example_of, options_with_values
from tests.dealing import FRIDAY
from tests.depth import IS_DEEP
from tests.tui.driving import Paste, drive, in_pty
from tests.web.serving import start_night

CODES = "x\x1b]0;title\x07\x9b2J\x08\x7f\ry"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
NOT_ON_WINDOWS = pytest.mark.skipif(sys.platform == "win32", reason="it has no pty, and no such file names")


def command_lines():
    """Each example with each word changed, or one more; and each option."""
    for example in map(example_of, EVERY_COMMAND):
        words = arguments_of(example)
        for at in range(len(words) + 1):
            # An unknown option is refused in the same words wherever it stands.
            options = (f"--{CODES}", f"-{CODES}") if IS_DEEP or at == len(words) else ()
            yield from ([*words[:at], bad, *words[at + 1 :]] for bad in (CODES, *options))
    for words, names in options_with_values():
        rest = arguments_of(example_of(words))[len(words) :] if words else ["sessions"]
        if names[0] in rest:
            del rest[rest.index(names[0]) : rest.index(names[0]) + 2]
        yield [*words, names[0], CODES, *rest]


def test_in_any_argument_of_any_command(club):
    club("import", FRIDAY)
    told = {shlex.join(args): club(*args, code=None) for args in command_lines() if args[0] != "serve"}
    assert [line for line, ran in told.items() if CONTROL.search((ran.out + ran.err).replace("\r\n", "\n"))] == []
    assert "x\ufffd]0;title\ufffd" in told[shlex.join(["score", CODES, "--rules", "fujian"])].err


@pytest.mark.parametrize("name", ["CLUB_DB", "CLUB_SCORER", "CLUB_LANG", "CLUB_PORT"])
def test_in_a_variable(club, monkeypatch, name):
    monkeypatch.setenv(name, f"{FRIDAY}/{CODES}")
    assert not CONTROL.search(club("import", FRIDAY, code=None).err)


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("score", "a.txt", f"title: {CODES}\n{CODES}: +3\nBen: {CODES}\nstake: {CODES}\n"),
        ("score", "a.csv", f"{CODES},Ben\n{CODES},-1\n"),
        ("import", "a.json", json.dumps({CODES: CODES, "format": CODES})),
        ("rules", "a.toml", f"{json.dumps(CODES)} = 1"),
        ("rules", "a.toml", f"based_on = {json.dumps(CODES)}"),
        ("rules", "a.toml", f"name = {json.dumps(CODES)}"),
    ],
)
def test_in_a_file(club, sheet, command, name, text):
    ran = club(command, sheet(text, name), code=None)
    assert ran.out + ran.err and not CONTROL.search(ran.out + ran.err)


@NOT_ON_WINDOWS
def test_in_the_name_of_a_good_file(club, sheet):
    night, rules = sheet(FRIDAY.read_bytes(), f"{CODES}.txt"), sheet("", f"{CODES}.toml")
    for args in (["import", night], ["score", night, "--json"], ["rules", rules], ["backup", f"{CODES}.db"]):
        ran = club(*args, code=None)
        assert not CONTROL.search(ran.out + ran.err), args


@NOT_ON_WINDOWS
@pytest.mark.parametrize("args", [["score", CODES], ["sessions", CODES], ["serve", "--host", CODES], [f"--{CODES}"]])
def test_on_a_real_terminal(ledger, args):
    start_night(ledger)
    with in_pty("-m", "club", *args) as terminal:
        assert terminal.exit_code() in (1, 2)
        assert not CONTROL.search(terminal.raw.decode().replace("\r\n", "\n"))


def test_in_a_path_dropped_on_the_app(ledger):
    start_night(ledger)
    shown = drive(ledger, lambda press: press(Paste("file:///x%1B%5B2J.jpg")))
    assert not CONTROL.search(shown)
