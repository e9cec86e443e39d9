"""Each code is read back from its picture. The examples are those of open libraries and public samples."""

import io
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image
from segno.helpers import make_epc_qr

from club.domain.money.pay_to import PayTo, Scheme, parse_pay_to
from club.domain.money.payment_codes import payload
from club.formats.qr_pictures import qr_png
from club.ledger.money import payees
from club.views.qr import qr_text
from engine import Refusal
from tests.money import night
from tests.scanning import scanned, scanned_from_text

EXAMPLES = [
    (
        "promptpay",
        "0000000000",
        422,
        "00020101021229370016A000000677010111011300660000000005802TH530376454044.226304E469",
    ),
    ("promptpay", "0123456789012", 0, "00020101021129370016A000000677010111021301234567890125802TH530376463040CBD"),
    (
        "vietqr",
        "970416:000000000",
        10000,
        "00020101021238530010A0000007270123000697041601090000000000208QRIBFTTA53037045405100005802VN"
        "62150811Chuyen tien63047A5E",
    ),
    (
        "paynow",
        "+6591234567",
        0,
        "00020101021126380009SG.PAYNOW010100211+6591234567030115204000053037025802SG5902NA6009Singapore6304B5DB",
    ),
    (
        "fps",
        "004:+852-87654321",
        123,
        "00020101021126400012hk.com.hkicl01030040313+852-8765432152040000530334454041.235802HK5902NA6002HK6304C246",
    ),
    ("text", "https://pay.example/แอน?a=1&b=2", 500, "https://pay.example/แอน?a=1&b=2"),
]


@pytest.mark.parametrize(("scheme", "its_id", "amount", "expected"), EXAMPLES)
def test_a_code_scans_as_the_example(scheme, its_id, amount, expected):
    code = payload(PayTo(Scheme(scheme), its_id), amount)
    assert scanned(Image.open(io.BytesIO(qr_png(code)))) == [expected]
    assert scanned_from_text("\n".join(qr_text(code))) == [expected]


@pytest.mark.parametrize("name", ["Ann Lee", "Zoë Müller"])
def test_the_european_code_scans_as_segno_s_own(name):
    code, theirs = payload(parse_pay_to(Scheme.EPC, f"de89 3704 0044 0532 0130 00: {name}"), 1250), io.BytesIO()
    make_epc_qr(name, "DE89370400440532013000", "12.50", text="x", encoding="utf-8").save(theirs, kind="png", scale=4)
    (expected,) = [found.bytes.decode() for found in zxingcpp.read_barcodes(Image.open(theirs))]
    expected = expected.removesuffix("x").rstrip()  # segno wants a note, which the code need not have
    assert scanned(Image.open(io.BytesIO(qr_png(code)))) == [expected]
    assert scanned_from_text("\n".join(qr_text(code))) == [expected]


@pytest.mark.parametrize(
    ("scheme", "typed", "kept"),
    [
        ("promptpay", "+66 81 234 5678", "0812345678"),
        ("promptpay", "๐๘๑-๒๓๔-๕๖๗๘", "0812345678"),
        *(
            ("promptpay", typed, "0812345678")
            for typed in ("08-1234-5678", "081-2345678", "+66 (0) 8 1234 5678", "0066812345678", "66812345678")
        ),
        ("promptpay", "1-2345-67890-12-1", "1234567890121"),
        ("promptpay", "004999000000001", "004999000000001"),
        ("vietqr", "970416: 1234.567.890", "970416:1234567890"),
        ("vietqr", "970416:ann88", "970416:ann88"),
        ("paynow", "65 9123 4567", "+6591234567"),
        ("fps", "123456789", "123456789"),
        ("fps", "004:8765 4321", "004:+852-87654321"),
        ("paynow", "9123 4567", "+6591234567"),
        ("paynow", "201912345k", "201912345K"),
        ("fps", "8765 4321", "+852-87654321"),
        ("fps", "ann@example.com", "ann@example.com"),
    ],
)
def test_an_id_is_kept_in_one_form(scheme, typed, kept):
    way = parse_pay_to(Scheme(scheme), typed)
    assert way.id == kept and not way.fault


@pytest.mark.parametrize(
    ("scheme", "typed", "why"),
    [
        *(
            ("promptpay", typed, "like a bank account")
            for typed in ("089-0-00000-1", "089-000000-1", "089-0-000001", "089 000 000 1", "660812345678")
        ),
        ("promptpay", "๐๘๙-๐-๐๐๐๐๐-๑", "like a bank account"),
        ("promptpay", "012-345-6789", "no mobile number"),
        ("promptpay", "+66 12 345 6789", "no mobile number"),
        ("promptpay", "1-2345-67890-12-2", "check digit"),
        ("promptpay", "0123456789012", "check digit"),
        ("vietqr", "970416:9704 1600 0000 0018", "card's number"),
        ("vietqr", "970416:ann.88", "no spaces or punctuation"),
        ("paynow", "659-123456-7", "like a bank account"),
        ("paynow", "6591234567", "like a bank account"),
        ("paynow", "912-3456-7", "like a bank account"),
        ("paynow", "6123 4567", "no mobile number"),
        ("fps", "2123 4567", "no mobile number"),
        ("fps", "852-9-123456-7", "like a bank account"),
        ("fps", "123-456789", "may be an account"),
        ("fps", "024:123456789", "may be an account"),
        ("fps", "9123 456", "part of a phone number"),
    ],
)
def test_what_would_be_read_as_another_s_id_is_refused(scheme, typed, why):
    with pytest.raises(Refusal, match=why):
        parse_pay_to(Scheme(scheme), typed)


ANN_S = payload(PayTo(Scheme.PROMPTPAY, "0800000000"), 422)


@pytest.fixture
def friday(club, sheet, ledger):
    club("import", sheet(night(6, "2.11 THB", Ann=2, Ben=-2)))
    club("import", sheet(night(7, "5 USD", Ann=1, Cho=-1)))
    club("players", "pay-to", "Ann", "promptpay", "080-000-0000")


def codes(club):
    return [line["code"] for line in club("settle", "--json").json["payments"]]


MALFORMED = [
    ("promptpay", "081234567"),
    ("promptpay", "08123x5678"),
    ("vietqr", "123456789"),
    ("vietqr", "97041:123456789"),
    ("vietqr", "970416:" + "1" * 20),
    ("paynow", "61234567"),
    ("fps", "4:87654321"),
    ("epc", "DE88370400440532013000:Ann"),
    ("epc", "DE89370400440532013000"),
    ("text", "a\nb"),
    ("text", "x" * 501),
    ("text",),
    ("paypal", "ann"),
]


def test_a_malformed_id_is_refused(club, friday):
    for args in MALFORMED:
        club("players", "pay-to", "Ann", *args, code=1)
    assert club("players", "pay-to").out.split() == ["Ann", "promptpay", "THB", "0800000000"]


def test_a_scheme_serves_only_its_own_currency(club, friday):
    assert codes(club) == [ANN_S, None]
    assert scanned_from_text(club("settle", "--codes").out) == [ANN_S]
    club("players", "pay-to", "Ann", "text", "https://pay.example/ann")
    club("players", "rename", "Ann", "Anna")
    assert codes(club) == [ANN_S, "https://pay.example/ann"]
    club("players", "pay-to", "Anna", "promptpay", "--remove")
    assert codes(club) == ["https://pay.example/ann"] * 2
    club("verify")


def test_a_part_payment_changes_the_code(club, friday):
    club("pay", "Ben", "Ann", "1.22", "THB")
    assert "54043.00" in codes(club)[0]


def test_an_id_is_in_no_export_unless_asked_for(club, friday):
    def has_the_id(form, *args):
        data = club("export", *args, "--format", form).data
        return b"800000000" in (ZipFile(io.BytesIO(data)).read("xl/sharedStrings.xml") if form == "xlsx" else data)

    forms = ["text", "html", "json", "csv", "sheet", "xlsx"]
    assert [form for form in forms if has_the_id(form, 1)] == [] and not has_the_id("xlsx", "all")
    assert [form for form in forms if has_the_id(form, 1, "--codes")] == ["text", "html", "json", "xlsx"]


def test_a_stored_id_that_is_refused_today_makes_no_code_and_says_why(club, friday, ledger):
    payees.set_pay_to(ledger, "Ann", PayTo(Scheme.PROMPTPAY, "0123456789"))
    assert codes(club) == [None, None]
    for args in (["settle", "--codes"], ["players", "pay-to"], ["export", 1, "--codes"]):
        assert "Ann's id makes no code: '0123456789' is no promptpay id: no mobile number" in club(*args).err
    club("verify")
    club("players", "pay-to", "Ann", "promptpay", "--remove")
    assert club("players", "pay-to").err == ""
