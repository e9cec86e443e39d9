"""Where a player is paid: each scheme's id, checked and put in one form."""

import re
from enum import StrEnum
from typing import NamedTuple

from club.domain.players.names import clean_text, latin_digits, printable
from engine import Refusal
from engine.notation.keyboards import INVISIBLE, narrow
from engine.wording.messages import joined, msg

_LONGEST_TEXT = 500  # bytes; a larger code would not fit a terminal
_LONGEST_EMAIL = 70  # the FPS template that holds it has two digits for its length
_LIKE_AN_ACCOUNT = msg("it is written like a bank account")


class Scheme(StrEnum):
    """A system of bank payments for which club can make a QR code."""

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
    Scheme.FPS: msg("an FPS ID; or a mobile number as +852 8765 4321 or an e-mail, after any bank code, as 004:"),
    Scheme.EPC: msg("an IBAN whose check digits are right, then a colon and the account's name"),
    Scheme.TEXT: msg("the text of the code or link, in at most {most} bytes", most=_LONGEST_TEXT),
}


class PayTo(NamedTuple):
    """A player's id in one scheme."""

    scheme: Scheme
    id: str

    @property
    def told(self) -> str:
        return joined((_BRANDS[self.scheme], self.id), " ") if self.scheme in _BRANDS else self.id

    @property
    def fault(self) -> str:
        """Why the id makes no code, or empty. A ledger may hold one that only an older release accepted."""
        try:
            parse_pay_to(self.scheme, self.id)
        except Refusal as refusal:
            return refusal.message
        return ""


def tell_pay_to(name: str, way: PayTo) -> str:
    """Returns a sentence that says where a player is paid, or why their id makes no code."""
    if way.fault:
        return msg("{name}'s id makes no code: {why}", name=name, why=way.fault)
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


class _Mistaken(Refusal):
    """Text that could pass for an id is something else. The message says what."""


def parse_pay_to(scheme: Scheme, text: str) -> PayTo:
    """Returns an id in its one stored form. Refuses text that is no id of that scheme."""
    tidy = clean_text(text, msg("the id"))
    figures = {"text": tidy[:60], "scheme": scheme, "form": FORMS[scheme]}
    try:
        found = _read(scheme, tidy, text)
    except _Mistaken as why:
        raise Refusal(msg("'{text}' is no {scheme} id: {why}; give {form}", why=why.message, **figures)) from None
    if not found:
        raise Refusal(msg("'{text}' is no {scheme} id; give {form}", **figures))
    return PayTo(scheme, found)


def _read(scheme: Scheme, tidy: str, typed: str) -> str:
    plain = latin_digits(narrow(INVISIBLE.sub("", tidy)))
    match scheme:
        case Scheme.PROMPTPAY:
            return _promptpay(plain)
        case Scheme.VIETQR:
            return _vietqr(plain)
        case Scheme.PAYNOW:
            return _paynow(plain)
        case Scheme.FPS:
            return _fps(plain)
        case Scheme.EPC:
            return _epc(tidy)
        case Scheme.TEXT:  # as it is, since another's code may have a checksum
            return typed.strip() if tidy and len(typed.encode()) <= _LONGEST_TEXT else ""


def _packed(text: str) -> str:
    return "".join(_groups(text))


def _groups(text: str) -> list[str]:
    return re.findall(r"[^\s().-]+", text)


def _matching(pattern: str, text: str) -> str:
    return text if re.fullmatch(pattern, text, re.ASCII) else ""


def _mobile(typed: str, number: str, first_digits: str) -> str:
    """Returns `number` if it can be a mobile's. It is what was typed after the country's code or a leading 0."""
    # An account has a digit standing alone, for its kind or as a check. In a phone number only the first may.
    after = 0
    for group in reversed(_groups(typed)):
        after += len(group)
        if len(group) == 1 and after < len(number):
            raise _Mistaken(_LIKE_AN_ACCOUNT)
    if number[0] not in first_digits:
        raise _Mistaken(msg("no mobile number starts that way"))
    return number


def _promptpay(text: str) -> str:
    packed = _packed(text)
    if phone := re.fullmatch(r"(?:0|66|(?:\+|00)660?)([0-9]{9})", packed):
        return "0" + _mobile(text, phone[1], "689")
    if _matching(r"\d{13}", packed):
        weighted = sum(int(digit) * (13 - at) for at, digit in enumerate(packed[:12]))
        if (11 - weighted % 11) % 10 != int(packed[12]):
            raise _Mistaken(msg("its check digit is wrong"))
    elif _matching(r"\d{12}", packed):
        raise _Mistaken(_LIKE_AN_ACCOUNT)
    elif _matching(r"3[47]\d{13}", packed):  # American Express has as many digits as a wallet
        raise _Mistaken(msg("that is a card's number"))
    return _matching(r"\d{13}|(?!000)\d{15}", packed)


def _vietqr(text: str) -> str:
    found = _matching(r"\d{6}:(?=.*\d)[0-9A-Za-z]{4,19}", _packed(text))
    account = text.partition(":")[2]
    if _matching(r"\d{6}:9704(\d{12}|\d{15})", found):
        raise _Mistaken(msg("that is a card's number"))
    if found and not _packed(account).isdigit() and len(_groups(account)) > 1:  # ann.88 is not ann88
        raise _Mistaken(msg("an account with letters has no spaces or punctuation"))
    return found


def _paynow(text: str) -> str:
    packed = _packed(text).upper()
    if phone := re.fullmatch(r"(?:\+?65)?([0-9]{8})", packed):
        if packed.isdigit() and len(packed) == 10 and _groups(text)[0] != "65":  # accounts have ten digits too
            raise _Mistaken(_LIKE_AN_ACCOUNT)
        return "+65" + _mobile(text, phone[1], "89")
    return _matching(r"\d{8,9}[A-Z]|[RST]\d\d[A-Z]{2}\d{4}[A-Z]", packed)


def _fps(text: str) -> str:
    bank, colon, who = (part.strip() for part in text.rpartition(":"))
    if "@" in who:
        found = _matching(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", who) if len(who) <= _LONGEST_EMAIL else ""
    elif phone := re.fullmatch(r"(?:\+?852)?([0-9]{8})", _packed(who)):
        found = "+852-" + _mobile(who, phone[1], "456789")
    else:
        found = _matching(r"\d{7}|\d{9}", _packed(who))
        if found and (found != who or (bank and len(found) == 9)):
            raise _Mistaken(
                msg("it may be an account or part of a phone number, as an FPS ID has no gaps and needs no bank code")
            )
    return bank + colon + found if found and (not colon or _matching(r"\d{3}", bank)) else ""


def _epc(text: str) -> str:
    """Returns `IBAN:name`, or empty. The name is needed, since the payer's bank compares it with the account's."""
    number, _, name = (part.strip() for part in text.partition(":"))
    iban = _matching(r"[A-Z]{2}\d\d[A-Z0-9]{11,30}", _packed(number).upper())
    checks = iban and int("".join(str(int(char, 36)) for char in iban[4:] + iban[:4])) % 97 == 1
    return f"{iban}:{name}" if checks and 0 < len(name) <= 70 else ""
