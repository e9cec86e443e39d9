"""The text of a payment's QR code. Four schemes share the EMVCo frame of tag, length and value."""

from binascii import crc_hqx
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from club.domain.money.amounts import major
from club.domain.money.pay_to import CURRENCIES, PayTo, Scheme
from engine.wording.messages import msg

Fields = Mapping[str, str]  # by tag, in order; an empty one is left out

CHECK_THE_NAME = msg("Before you pay, check the name and the amount that your bank shows.")

_LONGEST_AMOUNT = 12  # characters, which every scheme takes
_VIETQR_NOTE = "Chuyen tien"  # "transfer"


class PayCode(NamedTuple):
    """The QR code for one payment, and whose id it holds."""

    payload: str  # what the QR code holds
    to: PayTo

    @property
    def has_amount(self) -> bool:
        return self.to.scheme is not Scheme.TEXT

    @property
    def advice(self) -> str:
        """What to tell the payer to check."""
        return CHECK_THE_NAME if self.has_amount else msg("This code has no amount: type it, and check the name.")


def code_for(ways: Iterable[PayTo], amount: int, currency: str) -> PayCode | None:
    """Returns a code in that currency's scheme, or else the player's own code. An id with a fault makes none."""
    for way in sorted(ways, key=lambda way: way.scheme is Scheme.TEXT):
        fits = CURRENCIES.get(way.scheme) == currency and len(f"{major(amount, currency):f}") <= _LONGEST_AMOUNT
        if (fits or way.scheme is Scheme.TEXT) and not way.fault:
            return PayCode(payload(way, amount), way)
    return None


def payload(to: PayTo, amount: int = 0) -> str:
    """Returns the text that a QR code holds. Without an amount, the payer types one."""
    if to.scheme is Scheme.TEXT:
        return to.id
    exact = f"{major(amount, CURRENCIES[to.scheme]):f}" if amount else ""
    short = exact.rstrip("0").rstrip(".") if "." in exact else exact
    match to.scheme:
        case Scheme.PROMPTPAY:
            return _promptpay(to.id, exact)
        case Scheme.VIETQR:
            return _vietqr(to.id, exact)
        case Scheme.PAYNOW:
            return _paynow(to.id, exact)
        case Scheme.FPS:
            return _fps(to.id, short)
        case Scheme.EPC:
            iban, _, name = to.id.partition(":")
            # Version 2, UTF-8, a credit transfer, and no BIC.
            return "\n".join(["BCD", "002", "1", "SCT", "", name, iban, short and f"EUR{short}"]).rstrip()


def _nested(fields: Fields) -> str:
    return "".join(f"{tag}{len(value):02}{value}" for tag, value in fields.items() if value)


def _framed(fields: Fields, once: bool) -> str:
    """Returns a whole EMVCo code, with its CRC-16/CCITT-FALSE. `once` marks a code for one payment."""
    text = _nested({"00": "01", "01": "12" if once else "11", **fields}) + "6304"
    return f"{text}{crc_hqx(text.encode(), 0xFFFF):04X}"


def _promptpay(who: str, amount: str) -> str:
    target = {"01": "0066" + who[1:]} if len(who) == 10 else {"02" if len(who) == 13 else "03": who}
    payee = _nested({"00": "A000000677010111", **target})
    return _framed({"29": payee, "58": "TH", "53": "764", "54": amount}, once=bool(amount))


def _vietqr(who: str, amount: str) -> str:
    bank, account = who.split(":")
    payee = _nested({"00": "A000000727", "01": _nested({"00": bank, "01": account}), "02": "QRIBFTTA"})
    fields = {"38": payee, "53": "704", "54": amount, "58": "VN", "62": _nested({"08": _VIETQR_NOTE})}
    return _framed(fields, once=bool(amount))


def _paynow(who: str, amount: str) -> str:
    mobile_or_company = "0" if who.startswith("+") else "2"
    fixed_or_editable = "0" if amount else "1"
    payee = _nested({"00": "SG.PAYNOW", "01": mobile_or_company, "02": who, "03": fixed_or_editable})
    fields = {"26": payee, "52": "0000", "53": "702", "54": amount, "58": "SG", "59": "NA", "60": "Singapore"}
    return _framed(fields, once=bool(amount))


def _fps(text: str, amount: str) -> str:
    bank, _, who = text.rpartition(":")
    tag = "04" if "@" in who else "03" if who.startswith("+") else "02"
    payee = _nested({"00": "hk.com.hkicl", "01": bank, tag: who})
    fields = {"26": payee, "52": "0000", "53": "344", "54": amount, "58": "HK", "59": "NA", "60": "HK"}
    return _framed(fields, once=False)  # as in the public sample, which has an amount
