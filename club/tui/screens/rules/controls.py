"""The control that suits each key of a rule set, and how a value goes into it and comes out."""

from typing import Any

from textual.widgets import Input, Select, Switch

from club.language import tr
from club.tui.screens.rules.sections import CHOICES
from club.tui.widgets.choice import Choice
from club.tui.widgets.report import text
from engine.notation.keyboards import narrow
from engine.rules.keys import KEYS
from engine.rules.rule_set import flatten
from engine.rules.toml_text import parse_setting, toml_value
from engine.rules.values import BY_RANK, SUIT_LIST, Value
from engine.wording.messages import msg

Control = Input | Select[Any] | Switch
_IN_PLACE_OF_A_NUMBER = {"opponents": msg("no. of opponents"), "as-swept": msg("as if swept")}


def control_for(name: str, value: Value | None) -> Control:
    """Returns a switch, a list or a field for the key of this name, holding `value`."""
    key = KEYS[name]
    if isinstance(value, bool):
        return Switch(value, animate=False, name=name)
    if key.choices and not key.numbers:
        options = [(text(CHOICES[str(choice)]), choice) for choice in key.choices]
        return Select(options, value=value, allow_blank=False, compact=True, name=name)
    if key.choices:
        return Choice(_typed(value), [*map(_typed, key.choices), "0", "1", "2", "3"], "", name)
    return Input(_typed(value), tr(msg("none")) if not key.numbers else "·", compact=True, name=name)


def show(control: Control, value: Value | None) -> None:
    """Puts a value into a control."""
    if isinstance(control, Input):
        control.value = _typed(value)
    elif isinstance(control, Switch):
        control.value = bool(value)
    else:
        control.value = value


def chosen(name: str, control: Control) -> object:
    """Returns the value in a key's control, or None if it is empty. Raises `RulesError` if it cannot be read."""
    if not isinstance(control, Input):
        return control.value
    key = KEYS[name]
    words = narrow(control.value).replace(",", " ").split()
    if key.shape is SUIT_LIST:
        return list("".join(words).lower())
    if key.shape is BY_RANK and len(words) > 1:
        return [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
    if not key.numbers:
        return control.value
    if word := next((choice for choice in key.choices if _typed(choice) == control.value.strip()), None):
        return word
    return dict(flatten(parse_setting(f"{name} = {control.value}"))).get(name) if control.value.strip() else None


def _typed(value: Value | None) -> str:
    """Returns a value as it is written in a field."""
    if value is None:
        return ""
    if isinstance(value, str) and value in _IN_PLACE_OF_A_NUMBER:
        return tr(_IN_PLACE_OF_A_NUMBER[value])
    return " ".join(map(str, value)) if isinstance(value, tuple) else toml_value(value).strip('"')
