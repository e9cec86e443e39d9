"""What only a real process in a real terminal shows: its keys as bytes, its signals and its exits."""

import os
import signal

import pytest

from tests.dealing import KILL, PLAIN, SWEEP, lines
from tests.depth import depth
from tests.tui.driving import PATIENCE, drive, in_pty
from tests.tui.playing import KILLED, PLAYED, SWEPT, booked, keys
from tests.web.serving import start_night

pytestmark = [pytest.mark.skipif(os.name != "posix", reason="needs a pty"), pytest.mark.usefixtures("ledger")]
F4, F6, ESC, ALT_LEFT, CTRL_Q = "\x1bOS", "\x1b[17~", "\x1b", "\x1b[1;3D", "\x11"


@pytest.mark.parametrize("run", range(depth(2, 20)))
def test_a_burst_from_the_start_form_through_ten_deals_and_a_dialog_loses_no_key(club, sheet, run):
    deals = [hands[at % 4 :] + hands[: at % 4] for at, hands in enumerate([KILL, SWEEP, PLAIN] * 4, run)][:10]
    first, second = (keys(*half).replace(" ", "") for half in (deals[:5], deals[5:]))
    with in_pty(fresh=run == 0) as terminal:
        if run % 2:  # the others type before the first paint
            terminal.until("Players")
        terminal.send(f"Ann, Ben, Cho, Dao\tFriday\n:stake 5 THB\n{first}{F6}10\n:note late\n{second}")
        terminal.until("deal 10 booked")
        terminal.send(CTRL_Q)
        assert terminal.exit_code() == 0
    typed = [f"deal\n{lines(hands)}" for hands in deals]
    expected = sheet("".join(["stake: 5 THB\n", *typed[:5], "note: late\nstake: 10 THB\n", *typed[5:]]))
    session = club("export", "last", "--format", "json").json
    assert (session["title"], session["deals"]) == ("Friday", club("score", expected, "--json").json["deals"])


@pytest.mark.parametrize("ending", ["a closed terminal", "SIGTERM", "SIGKILL"])
def test_a_half_typed_deal_survives(ledger, club, ending):
    start_night(ledger)
    with in_pty() as terminal:
        terminal.send(f"{keys(SWEEP)}{KILL[0]}\nAK8 JJ9")
        terminal.until("deal 2")
        terminal.until("AK8 JJ9 ")
        if ending == "a closed terminal":
            os.close(terminal.pty)
            terminal.pty = None
            terminal.process.wait(PATIENCE)
        else:
            terminal.process.send_signal(getattr(signal, ending))
            terminal.exit_code()
    drive(ledger, lambda press: press("92 A5432\n", keys(KILL[2:])))
    assert booked(club) == [SWEPT, KILLED]


def test_keys_as_a_terminal_sends_them_with_no_colour(ledger, club, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    start_night(ledger)
    with in_pty() as terminal:
        terminal.until("Totals")
        terminal.send(b"\xff\x7f")  # no UTF-8, and a backspace
        terminal.paste(lines(PLAIN).replace(" ", "\u3000"))
        terminal.send("\n")
        terminal.until("deal 1 booked")

        terminal.send(F4)
        terminal.until("Undo deal 1?")
        terminal.send(f"{ESC}\n{keys(KILL)}")  # the Enter does not take the place of the Esc
        terminal.until("deal 2 booked")

        terminal.send(":note\n")
        terminal.paste("Ben \x1b[31mlate\x1b[0m\nslow\n")
        terminal.until("Ben late slow")
        terminal.send(f"{ALT_LEFT}very \n")
        terminal.until("deal 2 noted")
        assert b"38;" not in terminal.raw
    assert booked(club) == [PLAYED, KILLED]
    assert club("audit", 1, 2, "--json").json["notes"] == ["Ben late very slow"]


def test_a_crash_is_a_plain_message_and_a_failing_exit(ledger, tmp_path):
    start_night(ledger)
    with in_pty("-c", "import os, club.cli; os.fsync = lambda _: 1 / 0; club.cli.main()") as terminal:
        terminal.send(f"{keys(KILL)}:end y\n")  # which takes a backup
        assert terminal.exit_code() == 1
    assert (b"club.log" in terminal.raw, b"ZeroDivision" in terminal.raw) == (True, False)
    assert "ZeroDivisionError" in (tmp_path / "home" / "club.log").read_text("utf-8")


def test_the_demo_leaves_the_real_ledger_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUB_DB", str(tmp_path / "real.db"))
    with in_pty("-m", "club", "demo") as terminal:
        terminal.until("Friday at the shop")
        terminal.send(":quit\n")
        assert terminal.exit_code() == 0
    assert not (tmp_path / "real.db").exists()


def test_a_long_import_shows_progress(sheet):
    hurried_clock = "import itertools, time, club.cli; time.monotonic = itertools.count().__next__; club.cli.main()"
    with in_pty("-c", hurried_clock, "import", str(sheet(f"deal\n{lines(KILL)}" * 5))) as terminal:
        assert terminal.exit_code() == 0
    assert b"Reading" in terminal.raw
