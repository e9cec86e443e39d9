import os
import signal

import pytest

from tests.dealing import KILL, PLAIN, SWEEP, lines
from tests.tui.driving import in_pty

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pty")
START = "Ann, Ben, Cho, Dao\n"


def keys(*deals):
    return "".join("\n".join(hand.replace(" ", "") for hand in hands) + "\n\n" for hands in deals)


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


@pytest.mark.parametrize("wait_for_the_form", [True, False])
def test_ten_deals_in_one_burst_are_all_booked_in_order(club, sheet, wait_for_the_form):
    deals = [hands[at % 4 :] + hands[: at % 4] for at, hands in enumerate([KILL, SWEEP, PLAIN] * 4)][:10]
    with in_pty() as terminal:
        if wait_for_the_form:
            terminal.until("Players")
        terminal.send(START + keys(*deals))
        terminal.until("deal 10 booked")
        terminal.send("\x11")
        assert terminal.exit_code() == 0
    expected = club("score", sheet("".join(f"deal\n{lines(hands)}" for hands in deals)), "--json").json["deals"]
    assert booked(club) == [list(deal["water"].values()) for deal in expected]


def test_a_long_burst_behind_a_question_is_held_whole(club):
    with in_pty() as terminal:
        terminal.until("Players")
        terminal.send(START + keys((*KILL[:3], KILL[3][:-1]), *[SWEEP] * 20))
        assert "1181 held" in terminal.until("Esc drops them")
        terminal.send("nf\n")
        terminal.until("deal 21 booked")
    assert booked(club) == [[135, -43, -47, -45], *[[6, -6, 3, -3]] * 20]


@pytest.mark.parametrize("ending", ["a closed terminal", signal.SIGTERM, getattr(signal, "SIGKILL", None)])
def test_a_half_typed_deal_survives(club, ending):
    with in_pty() as terminal:
        terminal.until("Players")
        terminal.send(f"{START}{keys(SWEEP)}{KILL[0]}\nAK8 JJ9")
        terminal.until("AK8 JJ9")
        if isinstance(ending, str):
            os.close(terminal.pty)
            terminal.pty = None
            terminal.process.wait(30)
        else:
            terminal.process.send_signal(ending)
            terminal.exit_code()
    with in_pty() as terminal:
        terminal.until("AK8 JJ9")
        terminal.send(f"92 A5432\n{KILL[2]}\n{KILL[3]}\n\n")
        terminal.until("deal 2 booked")
    assert booked(club) == [[6, -6, 3, -3], [135, -43, -47, -45]]


def test_a_paste_bad_bytes_and_no_colour(club, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with in_pty() as terminal:
        terminal.until("Players")
        terminal.send(START.encode() + b"\xff\x7f")
        terminal.send(f"\x1b[200~{lines(PLAIN).replace(' ', chr(0x3000))}\x1b[201~\n")
        terminal.until("deal 1 booked")
        assert b"38;" not in terminal.raw
    assert booked(club) == [[1, -1, -2, 2]]


def test_a_crash_is_a_plain_message_and_a_failing_exit(tmp_path):
    script = "import club.cli as c, club.table.keyboard as p; p.press = lambda *_: 1 / 0; c.main()"
    with in_pty("-c", script) as terminal:
        terminal.send(START + "A")
        assert terminal.exit_code() == 1
    assert (b"club.log" in terminal.raw, b"ZeroDivision" in terminal.raw) == (True, False)
    assert "ZeroDivisionError" in (tmp_path / "home" / "club.log").read_text("utf-8")


def test_the_demo_leaves_the_real_ledger_alone(tmp_path):
    with in_pty("-m", "club", "demo") as terminal:
        terminal.until("Friday at the shop")
        terminal.send(":quit\n")
        assert terminal.exit_code() == 0
    assert not (tmp_path / "club.db").exists()


def test_a_long_import_shows_progress(sheet):
    script = "import club.cli as c, club.cli.shared as s; s._PATIENCE = 0; c.main()"
    with in_pty("-c", script, "import", str(sheet(f"deal\n{lines(KILL)}" * 50))) as terminal:
        assert terminal.exit_code() == 0
    assert b"Reading" in terminal.raw
