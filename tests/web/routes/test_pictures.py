"""The pictures that a phone may have."""

import pytest

from tests.dealing import FOUR
from tests.depth import depth
from tests.web.evenings import book_a_draw, two_tables
from tests.web.serving import Client, served


@pytest.fixture
def evening(club, sheet, ledger):
    two_tables(club, sheet)
    with served(ledger) as server:
        yield server.link


def test_the_night_s_picture_does_not_depend_on_other_people_s_old_balances(club, ledger, evening):
    def pictures():
        return [phone.get("api/night.png").content for phone in (cho, dao, *depth([], [Client(evening)]))]

    _, _, cho, dao = (Client(evening, name) for name in FOUR)
    book_a_draw(ledger), club("end", 1)
    club("opening", "Dao", "Ann", 777, "--reason", "notebook")
    before = pictures()
    club("opening", "Dao", "Ann", 111, "--reason", "notebook")
    assert all(picture.startswith(b"\x89PNG") for picture in before)
    assert [old == new for old, new in zip(before, pictures(), strict=True)] == [True, False, *depth([], [True])]


def test_a_deal_s_picture_is_of_a_booked_deal_and_one_of_its_duels(ledger, evening):
    phone = Client(evening)
    book_a_draw(ledger)
    assert phone.get("api/deals/1.png").content.startswith(b"\x89PNG")
    missing = ("api/deals/9.png", "api/deals/1.png?duel=99", "api/deals/1.png?duel=x")
    assert [phone.get(path).status_code for path in missing] == [404] * 3
