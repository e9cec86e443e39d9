"""Settling up on phones."""

import io
import json

import pytest
from PIL import Image

from club.domain.sessions.seating import Seating
from club.ledger import sessions
from tests.dealing import FOUR
from tests.money import night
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
    club("reopen", 1)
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


def test_phones_show_the_plan_that_the_scorer_chose(club, evening):
    def plan():
        return [(line["text"], line["paid"]) for line in Client(evening).get("api/summary").json()["plan"]]

    club("end", 1)
    assert plan() == [("Ben pays Ann 60 THB", False), ("Cho pays Ann 30 THB", False)]
    club("settle", "--session", "1,2", "--phones")
    club("pay", "Cho", "Ann", 30, "--method", "cash")
    assert plan() == [
        ("Ben pays Ann 40 THB", False),
        ("Eve pays Ann 20 THB", False),
        ("Cho paid Ann 30 THB (cash)", True),
    ]
    club("reopen", 2)
    assert "Still being played: session 2" in Client(evening).get("api/summary").json()["caution"]
    club("settle", "--session", 2, "--phones")
    assert plan()[0] == ("Ben pays Ann 60 THB", False)


def test_one_who_left_the_table_still_sees_what_they_pay(club, ledger, evening):
    ben, before = Client(evening, "Ben"), sessions.night(ledger, 1)
    sessions.arrange(ledger, before, Seating(("Ann", "Cho")))
    club("end", 1)
    with ben.events() as states:
        next(state for state in states if state["ended"])
    assert ben.get("api/summary").json()["mine"][0]["money"] == "60 THB"


def test_the_payer_saves_the_code_and_sees_it_paid(club, evening, browser):
    ben = Phone(browser, evening, "Ben")
    club("settle", "--session", "1,2", "--phones")
    club("end", 1)
    ben.sees("Ben pays Ann", "40 THB", f"PromptPay {PROMPTPAY}", within=".due")
    with ben.page.expect_download() as download:
        ben.page.get_by_role("link", name="Save the code").tap()
    shown = Image.open(io.BytesIO(ben.page.locator(".code img").screenshot()))
    assert scanned(Image.open(download.value.path())) == scanned(shown) == [code_of(club, "Ben", "1,2")]
    club("pay", "Ben", "Ann", 40, "--method", "transfer")
    ben.sees("Ben paid Ann 40 THB (transfer)", "✓", within=".plan")
    ben.lacks("Save the code")
    assert ben.faults == []


def test_the_exported_page_has_a_code_that_scans_only_when_asked(club, evening, browser):
    assert "Payment codes" not in club("export", "1,2", "--format", "html").out
    page = browser.new_page()
    page.set_content(club("export", "1,2", "--format", "html", "--codes").out)
    page.locator("summary", has_text="Ben pays Ann").click()
    assert scanned(Image.open(io.BytesIO(page.screenshot(full_page=True)))) == [code_of(club, "Ben", "1,2")]
