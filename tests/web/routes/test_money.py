"""The summary and payment codes, and which phone may see what."""

import io
import json

import pytest
from PIL import Image

from club.domain.sessions.seating import Seating
from club.ledger.sessions import sessions
from club.web.replies.summary import summary_json
from tests.dealing import FOUR
from tests.money import has_amount, night, plan
from tests.scanning import scanned
from tests.web.evenings import PROMPTPAY, book_a_draw, code_of, two_tables
from tests.web.serving import Client, served


@pytest.fixture
def evening(club, sheet, ledger):
    two_tables(club, sheet)
    with served(ledger) as server:
        yield server.link


def test_a_code_is_for_its_payer_s_phone_alone(club, ledger, evening):
    ann, ben, cho, _ = (Client(evening, name) for name in FOUR)
    book_a_draw(ledger), club("end", 1)
    (own,) = ben.get("api/summary").json()["mine"]
    picture = own["code"]["picture"]
    assert scanned(Image.open(io.BytesIO(ben.get(picture).content))) == [code_of(club, "Ben", 1)]
    assert [other.get(picture).status_code for other in (ann, cho, Client(evening))] == [404] * 3
    for other in (ann, Client(evening)):
        assert PROMPTPAY[1:] not in other.get("api/summary").text + json.dumps(other.table)
    club("pay", "Ben", "Ann", 60)
    assert ben.get(picture).status_code == 404


def test_a_phone_has_the_club_s_lines_and_only_its_own_players_old_balances(club, ledger, evening):
    def seen_by(phone):
        summary = phone.get("api/summary")
        return [line["text"] for line in summary.json()["plan"]], summary.json()["bills"], has_amount(summary.text, 777)

    ann, _, cho, dao = (Client(evening, name) for name in FOUR)
    book_a_draw(ledger), club("end", 1)
    lines = [" ".join(line.split()) for line in club("settle", "--session", 1).out.splitlines()]
    assert seen_by(cho) == (lines, ["Cho: play -30 = -30 THB"], False)
    club("opening", "Dao", "Ann", 777, "--reason", "notebook")
    assert seen_by(cho) == (["Cho pays Ann 30 THB"], ["Cho: play -30 = -30 THB"], False)
    assert "older debts" in cho.get("api/summary").json()["rest"]
    assert seen_by(dao) == (["Dao pays Ann 777 THB"], ["Dao: from before -777 = -777 THB"], True)
    assert "Dao pays Ann 777 THB" in seen_by(ann)[0] and seen_by(Client(evening)) == ([], [], False)


def test_a_phone_asks_for_nothing_that_an_earlier_night_cancels(club, ledger, sheet, evening):
    cho = Client(evening, "Cho")
    club("import", sheet(night(1, "10 THB", Cho=3, Ann=-3)))
    book_a_draw(ledger), club("end", 1)
    assert (cho.get("api/summary").json()["mine"], cho.table["trusted"]) == ([], ["Cho"])


def test_a_purse_s_code_is_on_the_phone_of_either_player(club, ledger, evening):
    dao = Client(evening, "Dao")
    book_a_draw(ledger)
    club("players", "purse", "Cho", "Dao"), club("end", 1)
    (own,) = dao.get("api/summary").json()["mine"]
    assert own["text"] == "Cho & Dao pay Ann"
    assert scanned(Image.open(io.BytesIO(dao.get(own["code"]["picture"]).content))) == [code_of(club, "Cho", 1)]


def test_one_who_left_the_table_still_sees_what_they_pay(club, ledger, evening):
    ben = Client(evening, "Ben")
    book_a_draw(ledger)
    sessions.arrange(ledger, sessions.by_number(ledger, 1), Seating(("Ann", "Cho")))
    assert ben.get("api/summary").json()["bills"] == ["Ben: play -60, other tables +20 = -40 THB"]


def test_an_old_debt_that_only_passes_through_two_players_is_not_on_a_third_s_phone(club, sheet, ledger):
    for day, (payer, payee) in enumerate([("Dao", "Ben"), ("Ben", "Cho"), ("Cho", "Eve")], 1):
        club("import", sheet(night(day, **{payer: -500, payee: 500})))
        club("end", "last")
    club("import", sheet(night(6, Ann=10, Ben=-4, Cho=-6)))
    assert any(line[:2] == ("Ben", "Cho") and line[3] > 40000 for line in plan(club))
    shown = summary_json(ledger, sessions.by_number(ledger, 4).id, ["Ann"])["plan"]
    assert shown and all("Ann" in line["text"] for line in shown)


def test_a_free_seat_gives_no_old_balance_or_payment_id_before_the_end_and_is_not_free_after(club, evening):
    club("opening", "Ben", "Ann", 777, "--reason", "notebook")
    early, late = Client(evening, "Ben"), Client(evening)
    for step in ("during", "after"):
        told = early.get("api/summary").text
        assert not (has_amount(told, 777) or has_amount(told, 817)) and PROMPTPAY[1:] not in told
        if step == "during":
            club("end", 1)
    assert late.join("Cho").status_code == 403
