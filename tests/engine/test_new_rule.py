"""Each house rule is in every place that `engine/rules/__init__.py` lists."""

import re

from club.tui.screens.rules.sections import CHOICES, SECTIONS
from engine import preset
from engine.rules.keys import DEFAULTS, KEYS
from engine.rules.tables import TABLES
from tests.dealing import ROOT


def test_each_table_is_a_property_of_rules():
    missing = [name for name in TABLES if not hasattr(preset("classic"), name)]
    assert not missing, f"add {missing} at the top of Rules, in engine/rules/rule_set.py"


def test_each_default_is_a_value_that_its_key_takes():
    keys = [f"{name}.{field}" for name, table in TABLES.items() for field in table._fields]
    wrong = [key for key in keys if key not in DEFAULTS or KEYS[key].read(DEFAULTS[key]) is None]
    assert not wrong, f"give {wrong} a default that it takes, in engine/rules/tables.py"


def test_scoring_reads_each_rule():
    files = [*(ROOT / "engine/scoring").glob("*.py"), ROOT / "engine/rules/rule_set.py"]
    source = "".join(file.read_text("utf-8") for file in files)
    unread = [key for key in DEFAULTS if not re.search(rf"\b{re.escape(key)}\b", source)]
    assert not unread, f"nothing reads {unread}; use it as table.rules.{unread[0]}, in engine/scoring/steps.py"


def test_the_form_has_each_rule_and_its_choices():
    labelled = {key for section in SECTIONS.values() for key in section}
    missing = [key for key in DEFAULTS if key not in labelled]
    words = [choice for key in KEYS.values() if not key.numbers for choice in key.choices if isinstance(choice, str)]
    missing += [word for word in words if word not in CHOICES]
    assert not missing, f"give {missing} a label, in club/tui/screens/rules/sections.py"


def test_the_manual_has_each_rule():
    manual = (ROOT / "docs/rules.md").read_text("utf-8")
    missing = [key for key in DEFAULTS if f"`{key}" not in manual]
    assert not missing, f"describe {missing} in docs/rules.md"
