"""No single key, stray Enter, paste or typed-ahead hand moves money or removes a deal."""

import pytest

from club.domain.sessions.lost_deals import lost_deals
from club.ledger.sessions import sessions
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, lines
from tests.evening.scorer import Scorer, typed
from tests.tui.driving import Paste, ToField, drive
from tests.tui.playing import KILLED, PLAYED, SWEPT, booked, keys, previewed
from tests.web.serving import start_night

F2, F3, F4, F6, F7, F8, F9 = (["f2"], ["f3"], ["f4"], ["f6"], ["f7"], ["f8"], ["f9"])
ESC, CTRL_N = ["escape"], ["ctrl+n"]


@pytest.fixture
def play(ledger):
    """Runs a script at a table that has one deal booked."""
    start_night(ledger, title="East")

    def run(script):
        async def after_one_deal(press):
            await press.do(keys(SWEEP))
            return await script(press)

        return drive(ledger, after_one_deal)

    return run


def standing(club):
    return [(paid["from"], paid["to"]) for paid in club("payments", "--json").json["payments"] if not paid["struck"]]


def test_a_deal_typed_into_a_question_is_booked_and_answers_nothing(play, club):
    async def script(press):
        for slip in (F4, F8):
            for before_it in ("", "\n", "Ann: "):
                assert "n no" in await press(slip)
                await press(before_it, keys(KILL))

    play(script)
    assert booked(club) == [SWEPT, *[KILLED] * 6]


def test_enter_says_which_keys_answer(play, club):
    assert "with y or n" in play(lambda press: press(F4, "\n"))
    assert booked(club) == [SWEPT]


@pytest.mark.parametrize("since", [(), (KILL, PLAIN)])
def test_an_undone_deal_is_named_before_the_session_ends_and_brought_back(play, club, since):
    async def script(press):
        await press(F4, "y", KILL[0], CTRL_N)
        assert "It was undone" in press.words
        await press("y", keys(*since), F8)
        assert "eal 1 was undone and never booked again" in press.words
        assert "Ann +6, Ben -6, Cho +3, Dao -3" in press.words
        assert "deal 1 undone: never booked again" in club("export", 1).out
        assert "with y or n" in await press("z\n")
        assert len(booked(club)) == len(since)
        assert "It counts again" in await press("y")
        assert booked(club) == ([KILLED, PLAYED, SWEPT] if since else [SWEPT])
        assert "End East?" in await press(F8) and "undone" not in press.text

    play(script)
    assert "sound" in club("verify").out


def test_an_undone_deal_that_is_still_in_the_seats_is_brought_back_once(play, club):
    async def script(press):
        assert "It counts again" in await press(F4, "y", F8, "zy")
        await press(keys(KILL))

    play(script)
    assert booked(club) == [SWEPT, KILLED]


@pytest.mark.parametrize("thrown_in", [[], ["ctrl+n", "y"]])
@pytest.mark.parametrize(("first", "order"), [("zy", [SWEPT, KILLED]), ("zzy", [KILLED, SWEPT])])
def test_of_two_undone_deals_either_is_brought_back_first_and_each_once(play, club, thrown_in, first, order):
    async def script(press):
        assert "It counts again, as deal 2" in await press(keys(KILL), F4, "y", F4, "y", thrown_in, F8, first, F8, "zy")
        await press("\n\n", keys(PLAIN))

    play(script)
    assert booked(club) == [*order, PLAYED]


def test_a_deal_that_is_brought_back_moves_neither_the_bench_nor_the_deal_in_hand(ledger):
    table = Scorer(ledger, (*FOUR, "Eve"), rotates=True)
    live = table(typed(SWEEP), "\n").table
    live.undo(live.session, live.recent[-1]), live.misdeal()
    before = table(typed(KILL), "\n", typed(PLAIN[:1])).table.session.seating, table.texts
    live.bring_back(live.session, lost_deals(sessions.load(ledger, 1))[0].deal)
    assert (live.session.seating, table.texts) == before
    assert table.booked == [KILLED, SWEPT]


def test_a_hand_after_a_name_that_starts_with_y_is_no_yes(play, club):
    async def script(press):
        assert "deal 2 booked" in await press(F2, "Yui, Ben, Cho, Dao\n", F4, "Yui: ", keys(KILL))
        await press(F4, "y")
        await press.until("Deal 2 is back in the seats")  # once no more of the name has come
        assert "End East?" in await press(F4, "y", F8)

    play(script)
    assert booked(club) == []


def test_a_hand_typed_on_another_page_is_no_reason_to_dispute_or_void(play, club):
    async def script(press):
        assert "that is a hand, and no reason" in await press(F3, "Kd Jh Tc / As 9h 7c 5c 4c / 3s 3h 2s 2h 2c\n")
        assert "Totals" in await press(ESC, ESC)
        assert "that is a hand, and no reason" in await press(F7, f"Vic: {KILL[0]}\n")

    play(script)
    assert (club("audit", 1, 1, "--json").json["dispute"], booked(club)) == (None, [SWEPT])


def test_the_command_that_ends_a_session_names_an_undone_deal(play, club):
    assert "back in the seats" in play(lambda press: press(F4, "y"))
    assert "Deal 1 was undone and never booked again" in club("end", 1).err


def test_a_whole_deal_is_not_thrown_in_by_one_key(play, club):
    async def script(press):
        assert "Throw deal 2 in?" in await press(previewed(KILL), CTRL_N)
        assert "books deal 2" in await press("n\n")

    play(script)
    assert booked(club) == [SWEPT]


def test_paying_the_whole_session_asks_and_is_taken_back_as_one(play, club):
    async def script(press):
        assert "with y or n" in await press(F9, "p\n")
        assert standing(club) == []
        assert "Recorded 2 payments" in await press("y")
        assert standing(club) == [("Ben", "Ann"), ("Dao", "Cho")]
        assert "Took back 2 payments" in await press("zy")
        assert standing(club) == []

    play(script)


@pytest.mark.parametrize("way_in", [F9, [*F9, "u"], [*F7, "b"]])
def test_a_line_is_ticked_only_by_y(play, club, way_in):
    async def script(press):
        assert "with y or n" in await press(way_in, "r\n\n\n")
        assert standing(club) == []
        assert "Ben paid Ann 60 THB (cash)" in await press(["right"], "y")

    play(script)


def test_a_doubled_enter_on_a_form_does_not_book_the_preview(play, club):
    async def script(press):
        assert "Who is the banker?" in await press(F6, ToField("Rules"), "banker\n", previewed(KILL))
        assert "books deal 2" in await press("1")
        for form in (["ctrl+b", *"Ben"], F2, F6, ":note late", ":cost Ann 100 beer"):
            assert "books deal 2" in await press(form, "\n\n"), form
            assert "books deal 2" in await press("\n", after=0.1), form
        assert len(booked(club)) == 1
        assert "deal 2 booked" in await press("\n")

    play(script)


def test_an_enter_held_down_on_a_form_does_not_book_the_preview(play, club):
    async def script(press):
        await press(previewed(KILL), F6, "\n")
        for gap in (0.5, *[0.1] * 12):  # the wait before a key repeats, and a slow rate
            assert "books deal 2" in await press("\n", after=gap)
        assert booked(club) == [SWEPT]
        assert "deal 2 booked" in await press("\n", after=0.6)

    play(script)


def test_a_late_arrival_is_added_to_the_names(play):
    async def script(press):
        await press(F2, ", Fay\n", F2, " ,Gus\n", F2, "，Hal\n")
        assert "Dao" in press.text and "sitting out: Fay, Gus, Hal" in press.text

    play(script)


def test_nobody_is_seated_at_two_tables(play):
    async def script(press):
        assert "Ann is at East, which is still open" in await press(["ctrl+t"], "Eve, Fay\n", F2, ", ann\n")
        assert "Eve is at East 2, which is still open" in await press(ESC, F7, "+Gus, Eve\n")

    play(script)


def test_a_table_is_not_reopened_while_its_players_are_at_another(play):
    shown = play(lambda press: press(F8, "y", ESC, ESC, "Ann, Eve", ToField("Title"), "West\n", F7, ["down"], "o"))
    assert "Ann is at West, which is still open" in shown


def test_a_special_that_pays_less_than_its_rows_is_asked_about(ledger, club):
    start_night(ledger, FOUR[:2])

    async def script(press):
        for before, key in enumerate("yn"):
            shown = await press("QQ2 KKKJJ AAAAK\n432 88753 99T86\n")
            assert "y  plain, +19" in shown and "n  special, +4" in shown
            assert "Play them plain?" in await press("\n")
            assert len(booked(club)) == before
            await press(key, "\n")

    drive(ledger, script)
    assert booked(club) == [[19, -19], [4, -4]]


def test_a_long_burst_behind_a_question_is_held_whole(ledger, club):
    async def script(press):
        burst = keys((*KILL[:3], KILL[3][:-1]), *[SWEEP] * 20).replace(" ", "")
        assert "1181 held" in await press("Ann, Ben, Cho, Dao\n", burst)
        assert "deal 21 booked" in await press("nf\n")

    drive(ledger, script)
    assert booked(club) == [KILLED, *[SWEPT] * 20]


def test_a_paste_presses_nothing_and_books_nothing(play, club):
    async def script(press):
        assert "too long to be a deal" in await press(Paste("It was a long night.\n" * 10_000))
        assert "books deal 2" in await press(Paste(lines(KILL) + "\n\n"))
        assert "Audit:" in await press(F9, Paste("pay me tomorrow\n"), "a")
        assert "deal 1 noted" in await press(":note\n", Paste("Ben laid late\nvery slow\n"), "\n")

    play(script)
    assert (booked(club), standing(club)) == ([SWEPT], [])
    assert club("audit", 1, 1, "--json").json["notes"] == ["Ben laid late very slow"]


def test_the_forgotten_enter(play, club):
    assert "Does it correct it?" in play(lambda press: press(previewed(KILL), previewed(PLAIN), "AJ7 KK653 AT842f\n"))
    assert booked(club) == [SWEPT, KILLED]


def test_tab_on_an_empty_last_seat_invents_nothing(play, club):
    assert "only the last row can be filled" in play(lambda press: press(previewed(KILL[:3]), ["tab"], "\n\n"))
    assert booked(club) == [SWEPT]


def test_a_thai_word_that_starts_with_the_colon_s_key_is_text(play, club):
    assert "Audit:" in play(lambda press: press(":note\nซื้อไพ่\n", "ซฟีกระ\n"))  # the second is :audit
    assert club("audit", 1, 1, "--json").json["notes"] == ["ซื้อไพ่"]


def test_a_mistyped_rank_leads_to_its_own_hand(play, club):
    async def script(press):
        assert "of the 2s a 3?" in await press(keys((KILL[0].replace("66633", "66632"), *KILL[1:])))
        assert "deal 2 booked" in await press(["backspace"], "3\n")

    play(script)
    assert booked(club) == [SWEPT, KILLED]


def test_only_a_near_miss_is_suggested(play):
    async def script(press):
        assert "✗ there is no :food here" in await press(":food\n") and "did you mean" not in press.text
        assert "✗ there is no :audti here; did you mean :audit?" in await press(":audti\n")

    play(script)
