"""Where a player is paid: each scheme's id, checked and put in one form."""

import re
from enum import StrEnum
from typing import NamedTuple

from club.domain.players.names import clean_text, latin_digits, printable
from engine import Refusal
from engine.keyboard import INVISIBLE, narrow
from engine.messages import joined, msg

_LONGEST_TEXT = 500  # bytes; a larger code would not fit a terminal
_LONGEST_EMAIL = 70  # the FPS template that holds it has two digits for its length


class Scheme(StrEnum):
    PROMPTPAY = "promptpay"
    VIETQR = "vietqr"
    PAYNOW = "paynow"
    FPS = "fps"
    EPC = "epc"
    TEXT = "text"  # a code or link of the player's own, for any currency


CURRENCIES = {
    Scheme.PROMPTPAY: "THB",
    Scheme.VIETQR: "VND",
    Scheme.PAYNOW: "SGD",
    Scheme.FPS: "HKD",
    Scheme.EPC: "EUR",
}
_BRANDS = {
    Scheme.PROMPTPAY: msg("PromptPay"),
    Scheme.VIETQR: msg("VietQR"),
    Scheme.PAYNOW: msg("PayNow"),
    Scheme.FPS: msg("FPS"),
    Scheme.EPC: msg("SEPA"),
}
FORMS = {
    Scheme.PROMPTPAY: msg("a phone number as 081-234-5678, an ID of 13 digits or a wallet of 15"),
    Scheme.VIETQR: msg("the bank's 6-digit BIN, a colon and the account, as 970416:123456789"),
    Scheme.PAYNOW: msg("a mobile number as +65 9123 4567, or a company's UEN"),
    Scheme.FPS: msg("a phone number as +852 8765 4321, an FPS ID or an e-mail, after any bank code, as 004:"),
    Scheme.EPC: msg("an IBAN whose check digits are right, then a colon and the account's name"),
    Scheme.TEXT: msg("the text of the code or link, in at most {most} bytes", most=_LONGEST_TEXT),
}


class PayTo(NamedTuple):
    scheme: Scheme
    id: str

    @property
    def told(self) -> str:
        return joined((_BRANDS[self.scheme], self.id), " ") if self.scheme in _BRANDS else self.id


def tell_pay_to(name: str, way: PayTo) -> str:
    if way.scheme in CURRENCIES:
        return msg("{name} is paid in {currency} at {id}", name=name, currency=CURRENCIES[way.scheme], id=way.told)
    return msg("{name} is paid at {id}", name=name, id=way.told)


def parse_scheme(text: str) -> Scheme:
    try:
        return Scheme(text.strip().lower())
    except ValueError:
        raise Refusal(
            msg("there is no scheme {text}; use one of {schemes}", text=printable(text)[:40], schemes=joined(Scheme))
        ) from None


def parse_pay_to(scheme: Scheme, text: str) -> PayTo:
    tidy = clean_text(text, msg("the id"))
    plain = latin_digits(narrow(INVISIBLE.sub("", tidy)))
    match scheme:
        case Scheme.PROMPTPAY:
            found = _promptpay(_packed(plain))
        case Scheme.VIETQR:
            found = _matching(r"\d{6}:(?=.*\d)[0-9A-Za-z]{4,19}", _packed(plain))
        case Scheme.PAYNOW:
            found = _paynow(_packed(plain).upper())
        case Scheme.FPS:
            found = _fps(plain)
        case Scheme.EPC:
            found = _epc(tidy)
        case Scheme.TEXT:  # as it is, since another's code may have a checksum
            found = text.strip() if tidy and len(text.encode()) <= _LONGEST_TEXT else ""
    if not found:
        raise Refusal(msg("'{text}' is no {scheme} id; give {form}", text=tidy[:60], scheme=scheme, form=FORMS[scheme]))
    return PayTo(scheme, found)


def _packed(text: str) -> str:
    return re.sub(r"[\s().-]", "", text)


def _matching(pattern: str, text: str) -> str:
    return text if re.fullmatch(pattern, text, re.ASCII) else ""


def _promptpay(text: str) -> str:
    phone = re.fullmatch(r"(?:0|(?:\+|00)?660?)([0-9]{9})", text)
    return f"0{phone[1]}" if phone and not _matching(r"660\d{10}", text) else _matching(r"\d{13}|\d{15}", text)


def _paynow(text: str) -> str:
    phone = re.fullmatch(r"(?:\+?65)?([89][0-9]{7})", text)
    return f"+65{phone[1]}" if phone else _matching(r"\d{8,9}[A-Z]|[RST]\d\d[A-Z]{2}\d{4}[A-Z]", text)


def _fps(text: str) -> str:
    bank, colon, who = (part.strip() for part in text.rpartition(":"))
    if "@" in who:
        found = _matching(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", who) if len(who) <= _LONGEST_EMAIL else ""
    elif phone := re.fullmatch(r"(?:\+?852)?([0-9]{8})", _packed(who)):
        found = f"+852-{phone[1]}"
    else:
        found = _matching(r"\d{7}|\d{9}", _packed(who))
    return bank + colon + found if found and (not colon or _matching(r"\d{3}", bank)) else ""


def _epc(text: str) -> str:
    """The name is needed, since the payer's bank compares it with the account's."""
    number, _, name = (part.strip() for part in text.partition(":"))
    iban = _matching(r"[A-Z]{2}\d\d[A-Z0-9]{11,30}", _packed(number).upper())
    checks = iban and int("".join(str(int(char, 36)) for char in iban[4:] + iban[:4])) % 97 == 1
    return f"{iban}:{name}" if checks and 0 < len(name) <= 70 else ""
