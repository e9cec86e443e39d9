"""Finding rules by name or path, and saving them under a name."""

import os
import re
from dataclasses import replace
from pathlib import Path

from club.disk.durable import make_folder
from club.disk.folders import rules_folder
from club.domain.players.names import clean_text, name_key, printable
from club.formats.files import read_text, typed_path, write_whole
from engine import PRESETS, Refusal, Rules, RulesError, parse_rules, preset
from engine.rules.preset_names import FIRST_PRESETS, KNOWN_AS
from engine.rules.rule_set import nearest
from engine.rules.toml_text import MAX_LENGTH, rules_toml
from engine.wording.messages import msg

_PRESET = "preset:"  # no saved rules can start so, since a file's name has no colon


def saved_rules() -> dict[str, Path]:
    """Returns the file of each set of house rules that is saved here, by name."""
    return {path.stem: path for path in sorted(rules_folder().glob("*.toml"))}


def rule_names() -> list[str]:
    return [*map(preset_name, PRESETS), *saved_rules()]


def sure_name(name: str) -> str:
    """Returns a name that means that preset on any machine, whatever house rules are saved there."""
    return name if name in FIRST_PRESETS else _PRESET + name


def preset_name(name: str) -> str:
    """Returns the shortest name that means that preset here."""
    return sure_name(name) if name in map(name_key, saved_rules()) else name


def is_preset(rules: Rules) -> bool:
    return rules.name == rules.based_on and not rules.changes


def name_of(rules: Rules) -> str:
    """Returns the name to put in a field that is read back with `load_rules`."""
    return preset_name(rules.name) if is_preset(rules) else rules.label


def load_rules(name: str, beside: Path = Path(), encoding: str | None = None) -> Rules:
    """Returns the rules of that name: a first preset, else a TOML file, else saved rules, else a later preset."""
    name = name.strip()
    if name_key(name) in FIRST_PRESETS or name_key(name).startswith(_PRESET):
        return preset(name_key(name).removeprefix(_PRESET).strip())
    saved = {name_key(stem): path for stem, path in saved_rules().items()}
    given = beside / typed_path(name)
    for path in (given, Path(f"{given}.toml"), saved.get(name_key(name))):
        if path and os.path.isfile(path):  # noqa: PTH113 - Path's version raises for an overlong name
            return _read(path, encoding)
    for key, known_as in KNOWN_AS.items():
        if name_key(name) in (key, name_key(known_as)):
            return preset(key)
    if name.lower().endswith(".toml"):
        raise Refusal(msg("there is no file {path}; check the path, or name a preset", path=printable(str(given))))
    hint = nearest(name, rule_names(), msg("club rules lists them"))
    raise Refusal(msg("there are no rules called '{name}'; {hint}", name=printable(name)[:60], hint=hint))


def _read(path: Path, encoding: str | None) -> Rules:
    text = read_text(path, lambda _: MAX_LENGTH, encoding)
    if not text.strip():
        raise Refusal(
            msg('{path}:1:1: the file is empty; write based_on = "classic", then the keys that differ', path=path)
        )
    try:
        return parse_rules(text, clean_text(printable(path.stem), msg("the file's name")))
    except RulesError as error:
        raise Refusal(
            msg("{path}:{place}: {problem}", path=path, place=_place(text, error), problem=error.message)
        ) from None


def _place(text: str, error: RulesError) -> str:
    if told := re.search(r"line (\d+), column (\d+)", str(error)):
        return f"{told[1]}:{told[2]}"
    lines, at, column = text.splitlines(), 0, 0
    for part in filter(None, error.key.split(".")):  # each part of the key comes at or after the last
        pattern = re.compile(rf"(?<![\w-]){re.escape(part)}(?![\w-])")
        matches = ((n, pattern.search(lines[n].partition("#")[0])) for n in range(at, len(lines)))
        at, column = next(((n, match.start()) for n, match in matches if match), (at, column))
    return f"{at + 1}:{column + 1}"


def save_rules(rules: Rules, name: str, overwrite: bool) -> Rules:
    """Saves the rules as house rules, and returns them under their new name."""
    name = clean_text(name, msg("the name"), 40)
    if not name or name.startswith(".") or re.search(r'[<>:"/\\|?*]', name):
        raise Refusal(msg("give the rules a name that could be a file's, such as friday"))
    if name_key(name) in FIRST_PRESETS or (name_key(name) in PRESETS and name not in saved_rules()):
        raise Refusal(msg("{name} is a preset; give your rules a name of their own", name=name))
    path = rules_folder() / f"{name}.toml"
    try:
        make_folder(path.parent)
    except OSError as error:
        raise Refusal(
            msg(
                "{folder} cannot be made ({why}); check its permissions",
                folder=path.parent,
                why=error.strerror,
            )
        ) from error
    write_whole(path, rules_toml(rules, whole=False).encode(), overwrite, msg("start from those rules"))
    return replace(rules, name=name)
