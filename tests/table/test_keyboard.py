import pytest

from club.domain.sessions.questions import remarks
from club.table import deal_in_hand as pads
from club.table import keyboard as pad_keys
from club.table.entry_line import pasted_keys
from engine import Refusal, preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, lines

CLASSIC = preset("classic")
FORGOTTEN_F = (*KILL[:3], "Q97 88554 AJT62")


class Scorer:
    """Each call is one burst, and the screen is painted after it."""

    def __init__(self, seats=FOUR, rules=CLASSIC):
        self.pad, self.booked, self.orders = pads.new_pad(seats, rules), [], []

    def __call__(self, *bursts):
        keys = [key for burst in bursts for key in (pasted_keys(burst) if isinstance(burst, str) else burst)]
        while keys:
            step = pad_keys.press(self.pad, keys.pop(0))
            if step.order == pad_keys.BOOK:
                self.booked.append(list(step.pad.result.water.values()))
                step = pad_keys.booked(step.pad, pads.new_pad(self.pad.seats, self.pad.rules))
            self.orders += [step.order] if step.order else []
            self.pad, keys = step.pad, [*step.replay, *keys]
        self.pad = pad_keys.seen(self.pad)
        return self


def typed(hands):
    return "\n".join(hands) + "\n"


def test_a_deal_with_no_question_takes_about_59_keys():
    keys = typed(hand.replace(" ", "") for hand in SWEEP) + "\n"
    assert (len(keys), Scorer()(keys).booked) == (59, [[6, -6, 3, -3]])


def test_a_repeated_enter_books_nothing_twice_and_skips_nobody():
    scorer = Scorer()("\n\n".join(KILL) + "\n" * 5)
    assert (scorer.booked, scorer.pad.seat) == ([[135, -43, -47, -45]], 0)


def test_keys_ahead_of_an_error_are_held_then_replayed_in_their_own_seats():
    scorer = Scorer()(typed([KILL[0], KILL[1] + "2", *KILL[2:]]), "\n", typed(SWEEP), "\n")
    assert (scorer.booked, scorer.pad.seat, scorer.pad.texts[2]) == ([], 1, "")
    assert scorer.pad.problems[0].player == "Ben"
    assert scorer(["backspace", "enter"]).booked == [[135, -43, -47, -45], [6, -6, 3, -3]]


def test_held_keys_never_land_in_another_seat():
    scorer = Scorer()(typed([KILL[0] + "2", KILL[1]]))
    scorer(["backspace", "down"], typed([KILL[1]]))
    assert (scorer.pad.seat, scorer.pad.texts[2], len(scorer.pad.held)) == (2, "", 16)
    assert scorer(["escape"]).pad.held == ()


def test_type_ahead_never_answers_a_question():
    scorer = Scorer()(typed(FORGOTTEN_F), "y\n", typed(SWEEP), "\n")
    assert scorer("\n").pad.asking[0].player == "Dao"
    assert scorer("n").booked == []
    assert scorer("f\n").booked == [[135, -43, -47, -45], [6, -6, 3, -3]]


def test_yes_books_the_foul_and_works_on_a_thai_keyboard():
    assert Scorer()(typed(FORGOTTEN_F))("ั\n").booked[0][3] == -57


def test_no_returns_to_the_row_that_may_lack_its_f():
    scorer = Scorer(FOUR[:2])(typed(["QQ2 AJ973 KKK44", "T87 88542 AKT43f"]))("n")("f\n")
    assert scorer.pad.previewing
    assert scorer.pad.texts[0] == "QQ2 AJ973f KKK44"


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
def test_what_is_asked(hand, asks):
    asking = Scorer(FOUR[:2])(typed([hand, "foul"])).pad.asking
    assert [asks in question.text for question in asking] == ([True] if asks else [])


def test_what_is_only_marked():
    def marks(*hands):
        return " ".join(remarks(Scorer(FOUR[: len(hands)])(typed(hands)).pad.result, CLASSIC))

    assert "Ben: the middle reads as high card" in marks(*SWEEP)
    assert marks(*KILL) == ""
    assert "four-of-each check is off" in marks(*KILL[:3])
    assert "plain would pay more, +19 against +4" in marks("QQ2 KKKJJ AAAAK", "432 88753 99T86")


def test_a_miscount_stops_on_a_hand_that_holds_the_rank():
    scorer = Scorer()(typed([*KILL[:3], "Q97 98554 AJT62f"]), "\n")
    assert (scorer.booked, "is one of the 9s an 8?" in scorer.pad.problems[0].message) == ([], True)


def test_a_hand_typed_at_the_preview_waits_for_the_next_deal():
    scorer = Scorer()(typed(KILL), typed(SWEEP))
    assert scorer.booked == []
    assert scorer("\n\n").booked == [[135, -43, -47, -45], [6, -6, 3, -3]]


def test_escape_goes_straight_to_the_preview_and_can_add_a_leaver():
    scorer = Scorer()(typed([KILL[0]]), "AKescape\n")
    assert list(scorer.pad.result.water.values()) == [1, -18, 1, 1]
    assert scorer(["down"], "escape\n\n").booked == [[2, -18, -18, 2]]


def test_a_pasted_deal_goes_to_its_named_seats():
    pasted = "deal 4\r\n" + lines(PLAIN[::-1], ["dao", "Cho", "Ben", "Ann"]).replace("\n", "\r\n")
    assert Scorer()(pasted, "\n").booked == [[1, -1, -2, 2]]
    assert "Zed is not seated" in Scorer()("Zed: foul\n").pad.problems[0].message


def test_a_thai_keyboard_shows_latin_and_can_mend_a_latin_hand():
    assert Scorer()("ฟาึ คคภภ/ ฟๆ่ต-ด\n").pad.texts[0] == "ak7 88442 aqj93f"
    assert Scorer()("AK7/88442/AQJ93ด\n").pad.texts[0] == "AK7/88442/AQJ93f"


def test_a_command_leaves_the_half_typed_hand():
    scorer = Scorer()("AK7:audit 3\n")
    assert (scorer.orders, scorer.pad.texts[0]) == ([":audit 3"], "AK7")


def test_hands_can_be_swapped_and_the_last_filled_on_request():
    scorer = Scorer()(typed([KILL[1], KILL[0], KILL[2]]), "Q97 88554")
    with pytest.raises(Refusal):
        pads.fill(Scorer()(typed(KILL[:2])).pad)
    scorer.pad = pads.fill(scorer.pad)
    assert scorer.pad.texts[3] == "Q97 88554 AJT62"
    assert scorer("f", ["down", "shift+down"], "\n\n").booked == [[135, -43, -47, -45]]


def test_a_restored_pad_starts_at_the_half_typed_hand():
    assert pads.new_pad(FOUR, CLASSIC, {"Ann": KILL[0], "Ben": "AK8 J"}).seat == 1


@pytest.mark.parametrize("hands", [("escape", "", "", ""), ("", "escape", "", "escape")])
def test_a_pasted_escape_is_one_deal_and_leaves_the_next_alone(hands):
    scorer = Scorer()(lines(hands), "\n\n", typed(["+6", "-2", "-1", "-3"]), "\n")
    assert [[water == -18 for water in scorer.booked[0]], *scorer.booked[1:]] == [
        list(map(bool, hands)),
        [6, -2, -1, -3],
    ]


def test_an_escape_under_a_wrong_name_is_charged_to_nobody():
    scorer = Scorer()("Ann:\nBenn: escape\n\n")
    assert (scorer.booked, "Benn is not seated" in scorer.pad.problems[0].message) == ([], True)


def test_a_pasted_note_goes_to_the_deal_above_it():
    scorer = Scorer()(lines(KILL), "note: late\n")("\n")
    assert (len(scorer.booked), [order.split() for order in scorer.orders]) == (1, [[":note", "late"]])


@pytest.mark.parametrize("bursts", [[lines(SWEEP)], list(typed(SWEEP))], ids=["pasted", "typed slowly"])
def test_a_deal_typed_past_a_question_is_kept_and_does_not_answer_it(bursts):
    scorer = Scorer()(typed(FORGOTTEN_F))
    for burst in bursts:
        assert scorer(burst).pad.asking
    assert scorer("nf\n")("\n\n").booked == [[135, -43, -47, -45], [6, -6, 3, -3]]


def test_one_stray_key_at_a_question_or_the_preview_goes_nowhere():
    scorer = Scorer()(typed(FORGOTTEN_F))("x")("y")("y\n")
    assert (len(scorer.booked), scorer.pad.texts[0], scorer.pad.held) == (1, "", ())


def test_held_keys_follow_their_player_when_seats_move():
    scorer = Scorer()(typed([KILL[0] + "2", KILL[1]]))
    scorer.pad = pads.reseated(scorer.pad, ("Ann", "Cho", "Ben", "Dao"), CLASSIC)
    assert scorer(["backspace"], "\n", typed([KILL[2]])).pad.hands["Ben"] == KILL[1]
