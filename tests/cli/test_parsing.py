import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core
from typer.utils import get_params_from_function

from club.cli import parsing
from club.cli.command_list import COMMANDS
from tests.cli.commands import EVERY_COMMAND, example_of, options_with_values
from tests.dealing import FRIDAY, SAMPLES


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


def test_on_windows_only_paths_are_expanded(club, ledger, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))  # pathlib must not think so too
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


def test_every_path_is_expanded_on_windows():
    paths = [
        (words, name, param.default.callback)
        for words, command in EVERY_COMMAND.items()
        for name, param in get_params_from_function(command.callback).items()
        if param.annotation in (Path, Path | None, list[Path])
    ]
    assert len(paths) > 5
    assert [path for path in paths if path[-1] not in (parsing.expand_home, parsing.expand_wildcards)] == []


def test_a_negative_amount_is_never_taken_for_an_option():
    amounts = [command for command in EVERY_COMMAND.values() if "amount" in (param.name for param in command.params)]
    assert amounts and all(command.context_settings == parsing.TAKES_AMOUNT for command in amounts)


def test_each_command_s_help_has_an_example_of_it(club):
    for words in EVERY_COMMAND:
        assert example_of(words).split()[: len(words) + 1] == ["club", *words]
        assert f"Example:\n    {example_of(words)}\n" in club(*words, "--help").out


def test_a_slip_in_a_command_s_name_gets_the_nearest(club):
    assert "Did you mean 'balances'?" in club("balanecs", code=2).err


def test_the_help_has_every_command_under_a_heading_with_one_whole_line(club, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listing = club("--help").out.partition("\nPlaying:\n")[2].partition("Example:")[0]
    lines = [line for line in listing.splitlines() if line.strip() and not line.endswith(":")]
    assert sorted(line.split()[0] for line in lines) == sorted(COMMANDS)
    assert [line for line in lines if len(line) > 80 or line.endswith("...") or not line.endswith(".")] == []
