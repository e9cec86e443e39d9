"""Settling up on phones."""

import io
import json

import pytest
from PIL import Image

from club.domain.sessions.seating import Seating
from club.ledger.sessions import sessions
from club.web.replies.summary import summary_json
from tests.dealing import FOUR
from tests.money import night, plan
from tests.scanning import scanned
from tests.web.browser import Phone
from tests.web.serving import Client, serving

PROMPTPAY = "0812345678"


@pytest.fixture
def evening(club, sheet, ledger):
    """Table 1 is served. At table 2, Ben won some of it back."""
    club("import", sheet("title: East\n" + night(6, "10 THB", Ann=9, Ben=-6, Cho=-3, Dao=0)))
    club("import", sheet("title: West\n" + night(6, "10 THB", Ben=2, Eve=-2)))
    club("players", "pay-to", "Ann", "promptpay", PROMPTPAY)
    club("end", 2), club("reopen", 1)
    with serving(1) as process:
        yield process.link


def code_of(club, payer, which):
    (line,) = (p for p in club("settle", "--session", which, "--json").json["payments"] if p["from"] == payer)
    return line["code"]


def test_a_code_is_for_its_payer_s_phone_alone(club, evening):
    ann, ben, cho, _ = (Client(evening, name) for name in FOUR)
    club("end", 1)
    (own,) = ben.get("api/summary").json()["mine"]
    picture = own["code"]["picture"]
    assert scanned(Image.open(io.BytesIO(ben.get(picture).content))) == [code_of(club, "Ben", 1)]
    assert [other.get(picture).status_code for other in (ann, cho, Client(evening))] == [404] * 3
    for other in (ann, Client(evening)):
        assert PROMPTPAY[1:] not in other.get("api/summary").text + json.dumps(other.table)
    club("pay", "Ben", "Ann", 60)
    assert ben.get(picture).status_code == 404


def test_a_phone_has_the_club_s_lines_and_only_its_own_players_old_balances(club, evening):
    def seen_by(phone):
        summary = phone.get("api/summary")
        return [line["text"] for line in summary.json()["plan"]], summary.json()["bills"], "777" in summary.text

    ann, _, cho, dao = (Client(evening, name) for name in FOUR)
    club("end", 1)
    lines = [" ".join(line.split()) for line in club("settle", "--session", 1).out.splitlines()]
    assert seen_by(cho) == (lines, ["Cho: play -30 = -30 THB"], False)
    club("opening", "Dao", "Ann", 777, "--reason", "notebook")
    assert seen_by(cho) == (["Cho pays Ann 30 THB"], ["Cho: play -30 = -30 THB"], False)
    assert "older debts" in cho.get("api/summary").json()["rest"]
    assert seen_by(dao) == (["Dao pays Ann 777 THB"], ["Dao: from before -777 = -777 THB"], True)
    assert "Dao pays Ann 777 THB" in seen_by(ann)[0] and seen_by(Client(evening)) == ([], [], False)


def test_a_phone_asks_for_nothing_that_an_earlier_night_cancels(club, sheet, evening):
    cho = Client(evening, "Cho")
    club("import", sheet(night(1, "10 THB", Cho=3, Ann=-3)))
    club("end", 1)
    assert cho.get("api/summary").json()["mine"] == []


def test_a_purse_s_code_is_on_the_phone_of_either_player(club, evening):
    dao = Client(evening, "Dao")
    club("players", "purse", "Cho", "Dao"), club("end", 1)
    (own,) = dao.get("api/summary").json()["mine"]
    assert own["text"] == "Cho & Dao pays Ann"
    assert scanned(Image.open(io.BytesIO(dao.get(own["code"]["picture"]).content))) == [code_of(club, "Cho", 1)]


def test_one_who_left_the_table_still_sees_what_they_pay(club, ledger, evening):
    ben, before = Client(evening, "Ben"), sessions.by_number(ledger, 1)
    sessions.arrange(ledger, before, Seating(("Ann", "Cho")))
    club("end", 1)
    with ben.events() as states:
        next(state for state in states if state["ended"])
    assert ben.get("api/summary").json()["bills"] == ["Ben: play -60, other tables +20 = -40 THB"]


def test_the_payer_saves_the_code_and_sees_it_paid(club, evening, browser):
    ben = Phone(browser, evening, "Ben")
    club("end", 1)
    ben.sees("Ben pays Ann", "40 THB", "other tables +20", f"PromptPay {PROMPTPAY}", within=".due")
    with ben.page.expect_download() as download:
        ben.page.get_by_role("link", name="Save the code").tap()
    shown = Image.open(io.BytesIO(ben.page.locator(".code img").screenshot()))
    assert scanned(Image.open(download.value.path())) == scanned(shown) == [code_of(club, "Ben", "1,2")]
    ben.page.evaluate("document.addEventListener('copy', (event) => (window.copied = event.target.value))")
    ben.tap("Copy")
    assert ben.page.evaluate("window.copied").splitlines()[:2] == ["Who pays whom", "Ben pays Ann 40 THB"]
    club("pay", "Ben", "Ann", 40, "--method", "transfer", "--session", 1)
    ben.sees("Ben paid Ann 40 THB (transfer)", "✓", within=".plan")
    ben.lacks("Save the code")
    assert ben.faults == []


def test_the_exported_page_has_a_code_that_scans_only_when_asked(club, evening, browser):
    assert "Payment codes" not in club("export", "1,2", "--format", "html").out
    page = browser.new_page()
    page.set_content(club("export", "1,2", "--format", "html", "--codes").out)
    page.locator("summary", has_text="Ben pays Ann").click()
    assert scanned(Image.open(io.BytesIO(page.screenshot(full_page=True)))) == [code_of(club, "Ben", "1,2")]


def test_an_old_debt_that_only_passes_through_two_players_is_not_on_a_third_s_phone(club, sheet, ledger):
    for day, (payer, payee) in enumerate([("Dao", "Ben"), ("Ben", "Cho"), ("Cho", "Eve")], 1):
        club("import", sheet(night(day, **{payer: -500, payee: 500})))
        club("end", "last")
    club("import", sheet(night(6, Ann=10, Ben=-4, Cho=-6)))
    assert any(line[:2] == ("Ben", "Cho") and line[3] > 40000 for line in plan(club))
    shown = summary_json(ledger, sessions.by_number(ledger, 4).id, ["Ann"])["plan"]
    assert shown and all("Ann" in line["text"] for line in shown)
