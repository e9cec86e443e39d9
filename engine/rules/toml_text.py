"""Rule sets to and from TOML."""

import json
import re
import tomllib
from dataclasses import replace
from itertools import groupby

from engine.errors import RulesError
from engine.notation.keyboards import INVISIBLE, narrow
from engine.rules.keys import KEYS
from engine.rules.rule_set import Rules, preset
from engine.rules.values import Value
from engine.wording.messages import joined, msg

MAX_LENGTH = 64_000
MAX_DEPTH = 8

_NOT_STRUCTURE = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'"))


def parse_rules(text: str, name: str = "house") -> Rules:
    """Reads a house rules file. It is based on `classic` unless it says otherwise. Raises `RulesError`."""
    data = parse_toml(text)
    base = data.pop("based_on", "classic")
    if not isinstance(base, str):
        raise RulesError(msg('based_on takes the name of a preset, such as "classic"'), "based_on")
    return replace(preset(base), name=name).changed(data)


def parse_toml(text: str) -> dict[str, object]:
    """Reads TOML as a person typed it, within limits of length and depth. Raises `RulesError`."""
    if len(text) > MAX_LENGTH:
        raise RulesError(
            msg("rules are at most {limit:,} characters; list only the keys that differ", limit=MAX_LENGTH)
        )
    # Every key and value is lower-case ASCII, so what a word processor or an input method did is safe to undo.
    text = re.sub(r"\r\n?", "\n", narrow(INVISIBLE.sub("", text)).translate(_STRAIGHT_QUOTES).lower())
    depth = 0
    for line in _NOT_STRUCTURE.sub("", text).split("\n"):
        for char in line:
            if char in "[{":
                depth += 1
            elif char in "]}":
                depth -= 1
            if depth > MAX_DEPTH:
                raise _too_deep()
        if line.count(".") > 16 * MAX_DEPTH:  # tomllib is quadratic in a key's parts
            raise _too_deep()
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise RulesError(
            msg('not TOML: {error}; write lines such as bonus = 0 or wheel = "lowest"', error=str(error))
        ) from None


def _too_deep() -> RulesError:
    return RulesError(msg("rules nest at most {limit} deep; write keys such as kill.bonus = 0", limit=MAX_DEPTH))


def parse_setting(text: str) -> dict[str, object]:
    """Reads one `key = value`, where a word needs no quotes."""
    key, equals, value = (part.strip() for part in narrow(INVISIBLE.sub("", text)).lower().partition("="))
    if not (key and equals and value):
        raise RulesError(msg("write one key and its value, as kill.bonus = 0"))
    is_word = re.fullmatch(r"[\w-]+", value) and re.search("[a-z]", value) and value not in ("true", "false")
    return parse_toml(f'{key} = "{value}"' if is_word else f"{key} = {value}")


def toml_value(value: Value) -> str:
    return json.dumps(value)


def rules_toml(rules: Rules, whole: bool) -> str:
    """Writes a house rules file: every key with its meaning, or only those that differ from the preset."""
    lines = [f'based_on = "{rules.based_on}"']
    settings = rules.settings if whole else rules.changes.items()
    for table, keys in groupby(settings, lambda setting: setting[0].rpartition(".")[0]):
        lines += ["", f"[{table}]"]
        for key, value in keys:
            setting = f"{key.rpartition('.')[2]} = {toml_value(value)}"
            lines.append(joined([setting.ljust(28), KEYS[key].meaning], " # "))
    return joined([*lines, ""], "\n")
