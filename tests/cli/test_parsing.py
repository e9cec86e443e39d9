import os
import shlex
import shutil
from types import SimpleNamespace

import pytest
import typer.core
from typer.main import get_command

from club.cli import parsing
from club.cli.app import EXAMPLES, app
from tests.dealing import FRIDAY, SAMPLES


def options_with_values():
    root = get_command(app)
    commands = {(): root}
    for example in EXAMPLES.values():
        name = shlex.split(example)[1]
        commands[name,] = command = root.get_command(None, name)
        commands |= {(name, word): inner for word, inner in getattr(command, "commands", {}).items()}
    return [
        (words, param.opts)
        for words, command in commands.items()
        for param in command.params
        if isinstance(param, typer.core.TyperOption) and not (param.is_flag or param.multiple)
    ]


def test_no_option_of_any_command_drops_a_value(club, tmp_path):
    options = options_with_values()
    assert {(), ("settle",), ("kitty", "spend")} <= {words for words, _ in options}
    for words, names in options:
        told = club(*words, names[0], 2, names[-1], 3, code=2).err
        assert f"{' / '.join(names)} takes one value, but was given '2', '3'; give it once" in told
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "command",
    ["settle --session=2 --session 3", "export 1 -oa.csv --output b.csv", "pay Ben Ann 5 --note a --reason b"],
)
def test_every_spelling_counts(club, command):
    assert "takes one value" in club(*command.split(), code=2).err


def test_a_repeat_that_drops_nothing_works(club):
    club("import", FRIDAY)
    once = club("settle", "--session", 1, "--json")
    assert club("--by", "Cho", "--by", "Cho", "settle", "--session", 1, "--json", "--session=1", "--json") == once
    club("pay", "Ben", "Ann", 5, "--note", "--note")
    assert club("payments", "--json").json["payments"][0]["reason"] == "--note"


def test_on_windows_only_paths_are_expanded(club, tmp_path, monkeypatch):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(parsing, "_SHELL_EXPANDS", False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    shutil.copytree(FRIDAY.parent, tmp_path, dirs_exist_ok=True)
    club("import", "*.txt")
    assert len(club("sessions", "--json").json["sessions"]) == len(SAMPLES)
    notes = ["*", "~", "$HOME"]
    for note in notes:
        club("pay", "Ben", "Ann", 5, "THB", "--note", note)
    assert [payment["reason"] for payment in club("payments", "--json").json["payments"]] == notes
    club("backup", "~/copy.db")
    assert (tmp_path / "copy.db").is_file()


def test_the_help_has_every_command_under_a_heading_with_one_whole_line(club, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listing = club("--help").out.partition("\nPlaying:\n")[2].partition("Example:")[0]
    lines = [line for line in listing.splitlines() if line.strip() and not line.endswith(":")]
    assert sorted(line.split()[0] for line in lines) == sorted({example.split()[1] for example in EXAMPLES.values()})
    assert [line for line in lines if len(line) > 80 or line.endswith("...") or not line.endswith(".")] == []
