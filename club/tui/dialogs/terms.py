"""The fields for rules, stake and competition, which several forms share."""

from club.domain.money.amounts import parse_stake, plain_money
from club.domain.sessions.entries import Terms, without_horse
from club.formats.house_rules import load_rules, name_of, preset_name, rule_names
from club.ledger.seasons import competitions
from club.ledger.store.ledger import Ledger
from club.tui.widgets.form import Field, Values
from engine import Refusal, Rules, RulesError
from engine.rules.preset_names import KNOWN_AS
from engine.wording.hands import card_name
from engine.wording.messages import msg

_HORSES = ("none", "♥A", "♠A", "♥K", "♥10", "♠10", "♥5", "♠5")  # any other card can be typed


def rules_field(rules: Rules) -> Field:
    hint = msg("A preset, saved rules, or a TOML file.")
    captions = {preset_name(key): name for key, name in KNOWN_AS.items()}
    return Field("rules", msg("Rules"), name_of(rules), hint, rule_names(), captions=captions)


def horse_text(rules: Rules) -> str:
    return card_name(rules.horse_card) if rules.horse_card else ""


def horse_field(rules: Rules) -> Field:
    hint = msg("The card that doubles its holder's duels. Type any, as Ah.")
    return Field(
        "horse", msg("Horse"), horse_text(rules), hint, _HORSES, if_empty=msg("none, unless the rules have one")
    )


def stake_field(terms: Terms) -> Field:
    value = plain_money(*terms.stake) if terms.stake else ""
    hint = msg("Money a water, as 5 THB or 0.50. Empty is no money.")
    return Field("stake", msg("Stake"), value, hint, if_empty=msg("no money"))


def terms_fields(terms: Terms) -> list[Field]:
    """Returns the fields for a new table's rules, stake and horse."""
    return [rules_field(without_horse(terms.rules)), stake_field(terms), horse_field(terms.rules)]


def places(before: Terms, values: Values) -> int:
    """Returns how many seats the typed rules have."""
    return typed_rules(values, without_horse(before.rules)).seats


def typed_rules(values: Values, before: Rules) -> Rules:
    """Loads the rules that were typed. Those from a file or a sheet stand as they were until another name is typed."""
    name = values["rules"] or name_of(before)
    return before if name == name_of(before) and name not in rule_names() else load_rules(name)


def with_horse(rules: Rules, typed: str) -> Rules:
    try:
        return rules.changed({"horse.card": typed}) if typed else rules
    except RulesError:
        raise Refusal(msg("the horse is one card with its suit; write it as Ah or ♥A, or none")) from None


def typed_terms(values: Values, before: Terms) -> Terms:
    rules = with_horse(typed_rules(values, without_horse(before.rules)), values["horse"])
    return Terms(rules, parse_stake(values["stake"], before.stake))


def competition_field(ledger: Ledger, value: str = "") -> Field:
    hint = msg("A league or a cup, which counts apart from the season.")
    return Field(
        "competition", msg("Competition"), value, hint, competitions.names(ledger), if_empty=msg("no competition")
    )
