import os
import signal
import time

import pytest

from tests.dealing import KILL, PLAIN, SWEEP, lines
from tests.tui.driving import in_pty

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pty")
START = "Ann, Ben, Cho, Dao\n"
F4, F5, F6, F9 = "\x1bOS", "\x1b[15~", "\x1b[17~", "\x1b[20~"


def keys(*deals):
    return "".join("\n".join(hand.replace(" ", "") for hand in hands) + "\n\n" for hands in deals)


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


@pytest.mark.parametrize("run", range(20))
def test_a_burst_from_the_start_form_through_ten_deals_and_a_dialog_loses_no_key(club, sheet, run):
    deals = [hands[at % 4 :] + hands[: at % 4] for at, hands in enumerate([KILL, SWEEP, PLAIN] * 4, run)][:10]
    start = "Ann, Ben, Cho, Dao\tFriday\t\t5 THB\n"
    with in_pty() as terminal:
        if run % 2:  # the others type before the first paint
            terminal.until("Players")
        terminal.send(f"{start}{keys(*deals[:5])}{F6}10\n:note late\n{keys(*deals[5:])}")
        terminal.until("deal 10 booked")
        terminal.send("\x11")
        assert terminal.exit_code() == 0
    typed = [f"deal\n{lines(hands)}" for hands in deals]
    expected = sheet("".join(["stake: 5 THB\n", *typed[:5], "note: late\nstake: 10 THB\n", *typed[5:]]))
    night = club("export", "last", "--format", "json").json
    assert (night["title"], night["deals"]) == ("Friday", club("score", expected, "--json").json["deals"])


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
    script = "import club.cli as c, club.evening.keyboard.keyboard as p; p.Keyboard.press = lambda *_: 1 / 0; c.main()"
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
    script = "import club.cli as c, club.cli.output as s; s._PATIENCE = 0; c.main()"
    with in_pty("-c", script, "import", str(sheet(f"deal\n{lines(KILL)}" * 50))) as terminal:
        assert terminal.exit_code() == 0
    assert b"Reading" in terminal.raw


@pytest.fixture
def table():
    """With one deal booked, at a stake."""
    with in_pty() as terminal:
        terminal.until("Players")
        terminal.send("Ann, Ben, Cho, Dao\t\t\t5 THB\n" + keys(SWEEP))
        terminal.until("deal 1 booked")
        yield terminal


def first_deal(club):
    return club("audit", 1, 1, "--json").json


def test_a_paste_in_a_note_is_all_text(table, club):
    table.send(":audit\n:note\n")
    table.until("Note on deal 1")
    table.paste("Ben laid \x1b[31mlate\x1b[0m\nvery slow\n")
    table.until("Ben laid late very slow")
    table.send("\n")
    table.until("deal 1 noted")
    assert (first_deal(club)["notes"], first_deal(club)["void"]) == (["Ben laid late very slow"], False)


def test_a_paste_on_the_summary_presses_nothing(table, club):
    table.send(F9)
    table.until("Who pays whom")
    table.paste("pay me tomorrow\n")
    table.send("a")
    table.until("Audit:")
    assert club("payments", "--json").json["payments"] == []


def test_pasted_prose_is_refused_and_a_pasted_deal_fills_the_seats_without_booking(table, club):
    table.paste("It was a long night.\n" * 10_000)
    table.until("too long to be a deal")
    table.paste(lines(KILL) + "\n\n")
    table.until("books deal 2")
    assert len(booked(club)) == 1


@pytest.mark.parametrize("gap", [0, 0.03, 0.06])
def test_enter_just_after_esc_does_not_confirm(table, club, gap):
    table.send(F4)
    table.until("Undo deal 1?")
    table.send("\x1b")
    time.sleep(gap)
    table.send("\n" + keys(KILL))
    table.until("deal 2 booked")
    assert booked(club) == [[6, -6, 3, -3], [135, -43, -47, -45]]


@pytest.mark.parametrize("alt_left", ["\x1b[1;3D", "\x1bb", "\x1b\x1b[D"])
def test_alt_left_jumps_a_word_in_a_form(table, club, alt_left):
    table.send(":note\nBen late")
    table.until("Ben late")
    table.send(alt_left)
    time.sleep(0.3)  # as a key of its own
    table.send("laid \n")
    table.until("deal 1 noted")
    assert first_deal(club)["notes"] == ["Ben laid late"]


def test_the_forgotten_enter(table, club):
    table.send(keys(KILL)[:-1] + keys(PLAIN)[:-1] + "AJ7 KK653 AT842f\n")
    table.until("Does it correct it?")
    assert booked(club) == [[6, -6, 3, -3], [135, -43, -47, -45]]


def test_tab_on_an_empty_last_seat_invents_nothing(table, club):
    table.send("\n".join(KILL[:3]) + "\n\t\n\n")
    table.until("only the last row can be filled")
    assert len(booked(club)) == 1


def test_a_thai_word_that_starts_with_the_colon_s_key_is_text(table, club):
    table.send(":note\nซื้อไพ่\n")
    table.until("deal 1 noted")
    assert first_deal(club)["notes"] == ["ซื้อไพ่"]
    table.send("ซฟีกระ\n")  # :audit
    table.until("Audit:")


def test_the_picker_keeps_its_picks_and_a_double_click_picks_once(table):
    table.send(F5)
    table.until("Done")
    table.send("\x1b[<0;10;8M\x1b[<0;10;8m" * 2)
    time.sleep(0.3)
    table.send("\x1b[B\n\x1b")
    table.until("Ks Kh")


def test_a_mistyped_rank_leads_to_its_own_hand(table, club):
    table.send(keys((KILL[0].replace("66633", "66632"), *KILL[1:])))
    table.until("of the 2s a 3?")
    table.send("\x7f3\n")
    table.until("deal 2 booked")
    assert booked(club)[1] == [135, -43, -47, -45]


def test_only_a_near_miss_is_suggested(table):
    table.send(":food\n")
    assert "did you mean" not in table.until("✗ there is no :food here")
    table.send(":audti\n")
    table.until("✗ there is no :audti here; did you mean :audit?")
