"""The fields for rules and stake, which several forms share."""

from club.domain.money.amounts import parse_stake, plain_money
from club.domain.sessions.entries import Terms
from club.formats.house_rules import load_rules, name_of, rule_names
from club.tui.widgets.form import Field, Values
from engine import Rules
from engine.messages import msg


def rules_field(rules: Rules) -> Field:
    return Field("rules", msg("Rules"), name_of(rules), msg("A preset, saved rules, or a TOML file."), rule_names())


def stake_field(terms: Terms) -> Field:
    value = plain_money(*terms.stake) if terms.stake else ""
    hint = msg("Money a water, as 5 THB or 0.50. Empty is no money.")
    return Field("stake", msg("Stake"), value, hint, if_empty=msg("no money"))


def typed_rules(values: Values, before: Rules) -> Rules:
    """Rules that came from a file or a sheet stand as they were until another name is typed."""
    name = values["rules"] or name_of(before)
    return before if name == name_of(before) and name not in rule_names() else load_rules(name)


def typed_terms(values: Values, before: Terms) -> Terms:
    return Terms(typed_rules(values, before.rules), parse_stake(values["stake"], before.stake))
