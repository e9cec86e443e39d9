"""The fields for players, rules and stake, which several forms share."""

from collections.abc import Sequence

from club.domain.money.amounts import parse_stake, plain_money
from club.domain.players.names import guesses, parse_names
from club.domain.players.player import Player
from club.domain.sessions.entries import Terms
from club.formats.house_rules import load_rules, rule_names
from club.tui.form import Field, Values
from club.views.text import Line, wrap
from engine import Rules


def terms_fields(terms: Terms) -> list[Field]:
    return [
        rules_field(terms.rules),
        Field(
            "Stake",
            plain_money(*terms.stake) if terms.stake else "",
            "Money a water, as 5 THB or 0.50. Empty is no money.",
            if_empty="no money",
        ),
    ]


def rules_field(rules: Rules) -> Field:
    return Field("Rules", rules.label, "← → steps through presets and saved rules, or type a TOML file.", rule_names())


def typed_rules(values: Values, before: Rules) -> Rules:
    """Rules that came from a file or a sheet stand as they were until another name is typed."""
    name = values["Rules"] or before.label
    return before if name == before.label and name not in rule_names() else load_rules(name)


def typed_terms(values: Values, before: Terms) -> Terms:
    return Terms(typed_rules(values, before.rules), parse_stake(values["Stake"], before.stake))


def name_hints(text: str, people: Sequence[Player], width: int) -> list[Line]:
    """Never stops the scorer: a close name may really be someone new."""
    hints = guesses(parse_names(text), (player.name for player in people))
    known = ", ".join(player.name for player in people if not player.retired)
    lines = [row for hint in hints for row in wrap(hint, width, "warning")]
    return lines + (wrap(f"Known: {known}", width, "soft", "  ")[:2] if known else [])
