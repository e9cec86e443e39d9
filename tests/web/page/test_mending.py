"""Mending a hand is a tap or two."""

import re

from tests.dealing import FOUR, PLAIN, SWEEP
from tests.web.browser import Phone, expect
from tests.web.serving import Client, play


def test_a_card_is_erased_or_inserted_in_the_middle(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.cards("KJTA99754332")
    ann.tap("middle, card 2: 9"), ann.tap("Erase this card"), ann.has_laid("KJTA9754332")
    ann.tap("front, card 2: J"), ann.tap("Insert a card before this one"), ann.cards("Q2")
    ann.has_laid("KQJTA97543322")
    ann.tap("front, card 2: Q")
    assert ann.button("Insert a card before this one").count() == 0  # the last card would fall off
    ann.tap("Erase this card"), ann.cards("2"), ann.has_laid("KJTA975433222")


def test_a_suit_and_a_rank_work_in_either_order(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.tap("More"), ann.tap("Enter suits too")
    ann.keys("spades", "A", "K", "hearts", "clubs", "7")
    ann.tap("front, card 1: A spades"), ann.keys("diamonds", "Q")
    ann.tap("front, card 2: K hearts"), ann.keys("J", "diamonds")
    ann.tap("front, card 3: 7 clubs"), ann.keys("diamonds")
    expect(ann.page.locator(".row .card")).to_have_text([re.compile(f"{rank}♦") for rank in "QJ7"])
    ann.is_on("front is a flush")
    ann.flush("front"), ann.is_on("front is a flush", False)
    expect(ann.page.locator(".row .card")).to_have_text(list("QJ7"))


def test_a_double_tap_answers_no_question_and_adds_no_card(browser, server):
    ann, other = Phone(browser, server.link, "Ann", size=(390, 750)), Client(server.link)
    ann.enter("QT9 AA865 Q9652")
    ann.double_tap("Send", lambda: ann.sees("no flush forgotten?", within="dialog"))
    expect(ann.page.locator("dialog")).to_be_visible()
    ann.double_tap("Go back and change it", expect(ann.page.locator("dialog")).to_be_hidden)
    ann.tap("More")
    ann.double_tap("Clear the hand", lambda: ann.has_laid(""))
    ann.double_tap("8", lambda: ann.has_laid("8"), "footer")
    ann.has_laid("88")
    assert (other.who_is_in, ann.faults) == ([], [])


def test_with_two_seats_ones_own_comes_first_and_cards_move_to_the_other_name(browser, server):
    both, others = Phone(browser, server.link, "Cho", "Ann"), Client(server.link, "Ben", "Dao")
    both.sees("Deal 1, Cho: tap your cards")
    both.cards("KJTA9")
    both.tap("More"), both.tap("These cards are Ann's")
    both.reload()
    both.sees("Ann", within="h1"), both.has_laid("KJTA9")
    expect(both.page.locator("body")).to_contain_class("neighbour")
    both.cards("75433222"), both.tap("Send for Ann")
    both.sees("Cho", within="h1"), both.has_laid("")
    both.enter(SWEEP[2]), both.tap("Send for Cho")
    play(others, SWEEP[1::2], 1, ["Ben", "Dao"])
    both.sees("Deal 2, Cho: tap your cards")
    expect(both.page.locator(".reasons h2").first).to_have_text("Why Cho has +3")


def test_the_deck_check_stays_while_one_player_looks(browser, server):
    ann, cho = phones = [Phone(browser, server.link, name) for name in ("Ann", "Cho")]
    play(Client(server.link, "Ben", "Dao"), PLAIN[1::2], 1, FOUR[1::2])
    cho.play(PLAIN[2]), ann.play(SWEEP[0])
    ann.sees("Entered too often"), ann.tap("Check or change Ann's hand"), ann.tap("Take the last card back")
    expect(cho.page.locator(".chips .in")).to_have_count(3)
    for phone in phones:
        phone.sees("Entered too often")
    ann.tap("More"), ann.tap("Clear the hand"), ann.play(PLAIN[0])
    cho.sees("Why Cho has"), cho.lacks("Entered too often")


def test_a_card_that_was_chosen_in_one_hand_is_not_chosen_in_the_other(browser, server):
    both = Phone(browser, server.link, "Ann", "Ben")
    both.cards("K"), both.tap("Take the last card back"), both.tap("Go on with Ben's hand"), both.cards("QJTK7")
    both.tap("middle, card 1: K"), both.tap("Table"), both.cards("7")
    both.sees("Ann", within="h1"), both.has_laid("7")
    assert both.faults == []
