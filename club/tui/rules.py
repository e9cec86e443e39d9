"""House rules: start from a preset, change any key, watch the sample deals, and save under a name."""

from contextlib import suppress
from typing import TYPE_CHECKING

from club.formats.house_rules import load_rules, rule_names, save_rules, saved_rules
from club.tui.form import Field, Form, Values
from club.views.samples import sample_water
from club.views.text import Line
from engine import Refusal, Rules, preset
from engine.ranking import FINER_KEYS
from engine.rule_keys import KEYS, Key, Value
from engine.rules import flatten
from engine.rules_toml import parse_setting, toml_value

if TYPE_CHECKING:
    from club.tui.app import ClubApp

START, NAME = "Start from", "Save as"
_KEYS = {name: key for name, key in KEYS.items() if key.can_occur}


def _text(value: Value) -> str:
    return " ".join(value) if isinstance(value, tuple) else toml_value(value).strip('"')


def _field(name: str, key: Key) -> Field:
    takes = "suits, as d c" if key.suits else key.takes
    unset = "as its category" if name.endswith(tuple(FINER_KEYS.values())) else "none" if key.suits else "1"
    hint = f"{key.meaning[0].upper()}{key.meaning[1:]}. Takes {takes}."
    return Field(name, hint=hint, choices=[_text(choice) for choice in key.choices], if_empty=unset)


class RulesForm(Form):
    def __init__(self, app: "ClubApp", start: Rules | None) -> None:
        fields = [
            Field(START, hint="← → steps through the presets and your saved rules.", choices=rule_names()),
            Field(NAME, hint="A name for these rules, which the start form and --rules then take.", required=True),
            *(_field(name, key) for name, key in _KEYS.items()),
        ]
        super().__init__(app, "House rules", fields, self._save, self._samples)
        self._start_from(start or preset("classic"))
        self.set(START, self.start.label)

    def _start_from(self, rules: Rules) -> None:
        self.start, settings = rules, dict(rules.settings)
        self.set(NAME, rules.name if rules.name in saved_rules() else "")
        for name in _KEYS:
            self.set(name, _text(settings[name]) if name in settings else "")

    def edited(self, label: str) -> None:
        if label == START:
            with suppress(Refusal):  # it may be half typed
                self._start_from(load_rules(self.values[START]))

    def _rules(self, values: Values) -> Rules:
        rules = preset(self.start.based_on)
        changes: dict[str, object] = {}
        for name, key in _KEYS.items():
            if key.suits:
                changes[name] = [suit for suit in values[name].lower() if suit not in " ,"]
            elif not values[name]:
                if name in dict(rules.settings):  # a preset's key cannot be taken away, only changed
                    raise Refusal(f"{name} needs a value: it takes {key.takes}")
            else:
                changes.update(flatten(parse_setting(f"{name} = {values[name]}")))
        return rules.changed(changes)

    def _samples(self, values: Values, width: int) -> list[Line]:
        return sample_water(self.start, self._rules(values), width)

    def _save(self, values: Values) -> str:
        rules = save_rules(self._rules(values), values[NAME], overwrite=values[NAME] == self.start.name)
        self.app.close()
        self.app.pages[-1].use_rules(rules)
        return f"✓ Saved the rules as {rules.name}."
