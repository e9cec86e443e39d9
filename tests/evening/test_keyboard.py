import pytest

from club.domain.sessions.questions import remarks
from club.domain.sessions.seating import Seating
from club.evening.keyboard.keyboard import Doubt, Keyboard
from club.evening.keyboard.outcomes import Command, Key
from club.evening.table.deal_in_hand import Asking, Ready
from club.evening.table.live import LiveTable
from engine import Refusal, preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, lines
from tests.evening.scorer import Scorer, typed
from tests.tui.driving import Paste

CLASSIC = preset("classic")
FORGOTTEN_F = (*KILL[:3], "Q97 88554 AJT62")
KILLED, SWEPT = [135, -43, -47, -45], [6, -6, 3, -3]


@pytest.fixture
def scorer(ledger):
    return lambda *bursts, seats=FOUR, rotates=False: Scorer(ledger, seats, rotates)(*bursts)


def test_a_deal_with_no_question_takes_about_59_keys(scorer):
    keys = typed(hand.replace(" ", "") for hand in SWEEP) + "\n"
    assert (len(keys), scorer(keys).booked) == (59, [SWEPT])


def test_a_repeated_enter_books_nothing_twice_and_skips_nobody(scorer):
    table = scorer("\n\n".join(KILL) + "\n" * 5)
    assert (table.booked, table.keyboard.player) == ([KILLED], "Ann")


def test_keys_ahead_of_an_error_are_held_then_replayed_in_their_own_seats(scorer):
    table = scorer(typed([KILL[0], KILL[1] + "2", *KILL[2:]]), "\n", typed(SWEEP), "\n")
    assert (table.booked, table.keyboard.player, table.texts[2]) == ([], "Ben", "")
    assert table.stage.problems[0].player == "Ben"
    assert table(["backspace", "enter"]).booked == [KILLED, SWEPT]


def test_held_keys_never_land_in_another_seat(scorer):
    table = scorer(typed([KILL[0] + "2", KILL[1]]))(["backspace", "down"], typed([KILL[1]]))
    assert (table.keyboard.player, table.texts[2], len(table.keyboard.held)) == ("Cho", "", 16)
    assert table(["escape"]).keyboard.held == []


def test_held_keys_follow_their_player_when_seats_move(scorer):
    table = scorer(typed([KILL[0] + "2", KILL[1]]))
    table.table.arrange(Seating(("Ann", "Cho", "Ben", "Dao")))
    assert table(["backspace"], "\n", typed([KILL[2]])).table.deal.hands["Ben"] == KILL[1]


def test_type_ahead_never_answers_a_question(scorer):
    table = scorer(typed(FORGOTTEN_F), "y\n", typed(SWEEP), "\n")
    assert table.stage.questions[0].player == "Dao"
    assert table("n").booked == []
    assert table("f\n").booked == [KILLED, SWEPT]


def test_yes_books_the_foul_and_works_on_a_thai_keyboard(scorer):
    assert scorer(typed(FORGOTTEN_F))("ั\n").booked[0][3] == -57


def test_no_returns_to_the_row_that_may_lack_its_f(scorer):
    table = scorer(typed(["QQ2 AJ973 KKK44", "T87 88542 AKT43f"]), seats=FOUR[:2])("n")("f\n")
    assert (type(table.stage), table.texts[0]) == (Ready, "QQ2 AJ973f KKK44")


@pytest.mark.parametrize(
    ("hand", "asks"),
    [
        ("432 J9753 AQT86", "the back reads as high card"),
        ("4s3d2c Js9d7c5h3h AsQdTc8h6h", None),
        ("K93 J9753f AQT86f", "two flushes"),
        ("KK3 J9753f AQT86f", None),
        ("432 J9753 KKQQ2 !", "finds no special"),
        ("432 J9753 AQT86f", None),
        ("foul", None),
    ],
)
def test_what_is_asked(scorer, hand, asks):
    stage = scorer(typed([hand, "foul"]), seats=FOUR[:2]).stage
    assert asks in stage.questions[0].text if asks else isinstance(stage, Ready)


def test_what_is_only_marked(scorer):
    def marks(*hands):
        return " ".join(remarks(scorer(typed(hands), seats=FOUR[: len(hands)]).stage.result, CLASSIC))

    assert "Ben: the middle reads as high card" in marks(*SWEEP)
    assert marks(*KILL) == ""
    assert "four-of-each check is off" in marks(*KILL[:3])


@pytest.mark.parametrize(("claim", "water"), [("!", 4), ("plain", 19)])
def test_a_special_that_was_typed_with_its_choice_is_not_asked_about(scorer, claim, water):
    hands = [f"QQ2 KKKJJ AAAAK {claim}", "432 88753 99T86"]
    assert scorer(typed(hands), "\n", seats=FOUR[:2]).booked == [[water, -water]]


@pytest.mark.parametrize(
    ("seat", "slip"), [(0, "K77 KQJT9 66632"), (0, "K77 KQJT8 66633"), (1, "AK8 JJ992 A5433"), (2, "T87 QQ542 AKT44f")]
)
def test_a_mistyped_rank_stops_on_the_likeliest_hand(scorer, seat, slip):
    table = scorer(typed([*KILL[:seat], slip, *KILL[seat + 1 :]]), "\n")
    assert (table.booked, table.keyboard.player, table.stage.problems[0].player) == ([], FOUR[seat], FOUR[seat])


def test_a_whole_hand_at_the_preview_books_the_deal_and_takes_the_first_seat(scorer):
    table = scorer(typed(KILL), typed(SWEEP[:2]))
    assert (table.booked, table.texts) == ([KILLED], [*SWEEP[:2], "", ""])


@pytest.mark.parametrize("near", ["AK8 JJ992 5432A", "AK9 JJ892 A5432", "AQ7 JJ992 A5432"])
def test_a_hand_near_a_seated_one_is_asked_about(scorer, near):
    table = scorer(typed([*KILL, near]), "y\n")
    assert (table.booked, type(table.keyboard.spare), table.keyboard.spare.player) == ([], Doubt, "Ben")


def test_yes_corrects_the_near_hand_and_no_starts_the_next_deal(scorer):
    assert scorer(typed([*KILL, "AK9 JJ892 A5432"]))("y").texts[1] == "AK9 JJ892 A5432"
    assert scorer(typed(KILL), typed(KILL), "\n")("n").booked == [KILLED, KILLED]


def test_half_a_hand_at_the_preview_books_nothing_and_can_be_mended(scorer):
    table = scorer(typed(KILL), typed([SWEEP[0][:-1], *SWEEP[1:]]), "\n")
    assert (table.booked, "not a whole hand" in table.keyboard.complaint) == ([], True)
    assert table("2\n").booked == [KILLED, SWEPT]


def test_escape_goes_straight_to_the_preview_and_can_add_a_leaver(scorer):
    table = scorer(typed([KILL[0]]), "AKescape\n")
    assert list(table.stage.result.water.values()) == [1, -18, 1, 1]
    assert table(["down"], "escape\n\n").booked == [[2, -18, -18, 2]]


@pytest.mark.parametrize("arrives", [Paste, str])
class TestADealWithNames:
    """Pasted, or sent as keys by a terminal that does not mark its pastes."""

    def test_it_goes_to_its_seats(self, scorer, arrives):
        text = "deal 4\n" + lines(PLAIN[::-1], ["dao", "Cho", "Ben", "Ann"])
        assert scorer(arrives(text), "\n").booked == [[1, -1, -2, 2]]

    @pytest.mark.parametrize("hands", [("escape", "", "", ""), ("", "escape", "", "escape")])
    def test_an_escape_is_one_deal_and_leaves_the_next_alone(self, scorer, arrives, hands):
        first, second = scorer(arrives(lines(hands)), "\n\n", typed(["+6", "-2", "-1", "-3"]), "\n").booked
        assert ([water == -18 for water in first], second) == (list(map(bool, hands)), [6, -2, -1, -3])

    def test_a_wrong_name_is_charged_to_nobody(self, scorer, arrives):
        table = scorer(arrives("Ann:\nBenn: escape\n"), "\n")
        assert (table.booked, "Benn is not seated" in table.keyboard.complaint) == ([], True)

    def test_its_note_is_booked_with_it(self, scorer, arrives, club):
        scorer(arrives(lines(KILL) + "note: late\n"), "\n")
        assert club("audit", 1, 1, "--json").json["notes"] == ["late"]


@pytest.mark.parametrize("text", [typed(KILL) * 2, lines(KILL) * 2, "see you\non Friday\n", "word " * 1000])
def test_a_paste_that_is_not_one_deal_changes_nothing(scorer, text):
    table = scorer("AK7", Paste(text))
    assert (table.texts, bool(table.keyboard.complaint)) == (["AK7", "", "", ""], True)


def test_a_paste_neither_books_nor_answers(scorer):
    assert scorer(Paste(typed(KILL) + "\n\n"), Paste("\n")).booked == []
    assert isinstance(scorer(typed(FORGOTTEN_F))(Paste("y\n")).stage, Asking)
    assert scorer("AK7 ", Paste("88442")).texts[0] == "AK7 88442"


def test_a_thai_keyboard_shows_latin_and_can_mend_a_latin_hand(scorer):
    assert scorer("ฟาึ คคภภ/ ฟๆ่ต-ด\n").texts[0] == "ak7 88442 aqj93f"
    assert scorer("AK7/88442/AQJ93ด\n").texts[0] == "AK7/88442/AQJ93f"


def test_a_command_leaves_the_half_typed_hand(scorer):
    table = scorer("AK7:")
    assert (table.orders, table.texts[0]) == ([Key.LISTS_COMMANDS], "AK7")
    assert scorer("ซฟีกระ\n").orders == [Command("audit")]
    assert scorer("ซื้อไพ่\n").orders == []


@pytest.mark.parametrize(
    ("last", "filled"),
    [("Q97 88554", "Q97 88554 AJT62"), ("Q9788554A", "Q9788554AJT62"), ("Q97 / 88554 /", "Q97 / 88554 / AJT62")],
)
def test_the_last_row_is_filled_on_request(scorer, last, filled):
    table = scorer(typed(KILL[:3]), last)
    table.table.fill("Dao")
    assert table.texts[3] == filled


@pytest.mark.parametrize("text", [typed(KILL[:2]), typed(KILL[:3]), typed(KILL[:3]) + "Q97 8855"])
def test_no_more_than_the_last_row_is_filled(scorer, text):
    table = scorer(text)
    with pytest.raises(Refusal):
        table.table.fill(table.keyboard.player)


def test_hands_can_be_swapped(scorer):
    assert scorer(typed([KILL[1], KILL[0], *KILL[2:]]), ["down", "shift+down"], "\n\n").booked == [KILLED]


def test_a_deal_typed_past_a_question_is_kept_and_does_not_answer_it(scorer):
    table = scorer(typed(FORGOTTEN_F))
    for key in typed(SWEEP):
        assert isinstance(table(key).stage, Asking)
    assert table("nf\n")("\n").booked == [KILLED, SWEPT]


def test_one_stray_key_at_a_question_or_the_preview_goes_nowhere(scorer):
    table = scorer(typed(FORGOTTEN_F))("x")("y")("y\n")
    assert (len(table.booked), table.texts[0], table.keyboard.held) == (1, "", [])


@pytest.mark.parametrize("names", ["ABCDE", "ABCDEF", "ABCDEFGHI"])
def test_everyone_sits_out_in_turn_and_each_undo_puts_the_seats_back(scorer, names):
    table, seatings = scorer(seats=names, rotates=True), []
    for _ in names:
        seatings.append(table.table.session.seating)
        table(typed(["+1", "-1", "0", "0"]), "\n")
    assert {sum(name in seating.seats for seating in seatings) for name in names} == {4}
    after = table.table.session.seating
    for seating in reversed(seatings):
        table.table.undo(table.table.session, table.table.recent[-1])
        assert table.table.session.seating == seating
    table("\n\n" * len(names))
    assert (len(table.booked), table.table.session.seating) == (len(names), after)


def test_the_deal_in_hand_and_held_keys_are_there_after_a_restart(scorer, ledger):
    table = scorer(typed([KILL[0], "AK8 J", "T87"]))
    table.keyboard.save()
    again = Keyboard(LiveTable(ledger, table.table.session.id))
    assert (again.player, again.line.text, again.held) == ("Ben", "AK8 J", [*"T87", "enter"])
