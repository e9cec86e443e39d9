"""The camera button."""

from PIL import Image, ImageOps

from club.evening.table.deal_in_hand import typed_rows
from club.web.limits import MOST_PICTURE_BYTES
from club.web.replies.hands import card_json
from engine import preset
from tests.dealing import SWEEP
from tests.depth import depth
from tests.photo.pictures import HANDS, bare_table, path_of, rows_of, saved
from tests.web.browser import Phone, expect
from tests.web.serving import Client, served, start_night


def photograph(phone, data):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Photograph the hand")
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": data})


def as_if_photographed(phone, hand, doubtful=(), trouble=""):
    """Answers in the reader's place, for a test of what the page does with a reading."""
    rows = [[card_json(card) | {"doubtful": str(card) in doubtful} for card in row.cards] for row in typed_rows(hand)]
    phone.page.route("**/api/photo", lambda route: route.fulfill(json={"rows": rows, "trouble": trouble}), times=1)
    photograph(phone, bare_table())


def test_a_phone_photographs_its_hand_and_the_deal_is_booked(browser, ledger):
    start_night(ledger, ["Ann", "Ben"])
    small = Image.open(path_of("spread"))
    large = saved(ImageOps.scale(small, depth(1, 4)), quality=100).ljust(MOST_PICTURE_BYTES + 1, b"\0")
    with served(ledger) as server:
        ann, ben = Phone(browser, server.link, "Ann"), Client(server.link, "Ben")
        assert ben.hand("Ben", HANDS["overlapped"], confirm=True).status_code == 200
        photograph(ann, large)
        expect(ann.button("Send")).to_be_enabled()
        assert ben.who_is_in == ["Ben"]
        ann.send()
        ann.sees("Why Ann has")
        assert rows_of(ben.table["last"]["hands"]["Ann"]) == rows_of(HANDS["spread"])
        assert not ann.faults


def test_eleven_cards_are_filled_in_and_the_rest_are_tapped(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.cards("K7")
    for data, told in ((b"hello", "cannot open that picture"), (bare_table(), "Saw no cards")):
        photograph(ann, data)
        ann.sees(told), ann.tap("Close")
        ann.has_laid("K7")
    photograph(ann, path_of("eleven").read_bytes())
    ann.sees("Saw 11 cards"), ann.tap("Use the picture's cards")
    ann.page.reload()
    expect(ann.button("11 of 13")).to_be_disabled()
    ann.cards("24")
    ann.has_laid("AK799532QJ864")
    ann.sees("Tap the suit of each card marked ?")
    expect(ann.button("Send")).to_be_disabled()
    ann.keys("diamonds", "spades")
    ann.is_on("back is a flush")
    ann.send(), ann.sees("Check or change Ann's hand")
    assert not ann.faults


def test_a_doubtful_card_is_marked_and_mended_in_two_taps(browser, ledger):
    start_night(ledger, rules=preset("classic").changed({"deck.jokers": 2}))
    with served(ledger) as server:
        ann = Phone(browser, server.link, "Ann")
        as_if_photographed(ann, HANDS["spread"], doubtful=("Kd", "7h"))
        ann.sees("Check the cards marked ?")
        keys = [key.bounding_box() for key in ann.page.locator("footer button").all()]
        assert all(min(key["width"], key["height"]) >= 44 and key["y"] + key["height"] <= 480 for key in keys)
        ann.tap("front, card 2: K diamonds, doubtful"), ann.cards("Q")
        ann.tap("front, card 3: 7 hearts, doubtful"), ann.tap("clubs")
        ann.lacks("Check the cards marked ?")
        assert ann.button("front, card 2: Q diamonds").count() == ann.button("front, card 3: 7 clubs").count() == 1


def test_a_picture_can_be_gone_back_on_also_after_a_second(browser, server):
    ann, other = Phone(browser, server.link, "Ann"), Client(server.link)
    ann.play(SWEEP[0]), ann.tap("Check or change Ann's hand")
    as_if_photographed(ann, HANDS["eleven"], trouble="saw 11 cards")
    ann.tap("Keep the hand that I had")
    ann.sees("Sent ✓")
    assert other.who_is_in == ["Ann"]

    as_if_photographed(ann, HANDS["spread"])
    ann.is_on("back is a flush")
    expect(ann.page.locator("header i.in")).to_have_count(0)
    ann.tap("More"), ann.tap("Clear the hand")
    for ranks in ("KJTA975433222", "", "KJTA975433222"):
        ann.tap("Back to the cards from before"), ann.has_laid(ranks)
    ann.send(), ann.sees("Check or change Ann's hand")
