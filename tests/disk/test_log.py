from pathlib import Path

import pytest

from club.disk.folders import home
from club.disk.log import log_failure


def test_the_log_grows_until_it_is_large_and_then_keeps_one_older_file():
    for name in ("first", "100% second"):
        log_failure(ValueError(name))
    assert (home() / "club.log").read_text("utf-8").count("ValueError") == 2
    for name in ("third", "fourth", "fifth"):
        log_failure(ValueError(name + "." * 600_000))
    kept = {path.name: path.read_text("utf-8").splitlines()[-1].rstrip(".") for path in home().iterdir()}
    assert kept == {"club.log": "ValueError: fifth", "club.log.1": "ValueError: fourth"}


def test_a_log_that_cannot_be_opened_is_said_so():
    (home() / "club.log").mkdir(parents=True)
    assert "could not be written" in log_failure(ValueError())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_said_so_and_prints_no_traceback(capsys):
    home().mkdir()
    (home() / "club.log").symlink_to("/dev/full")
    assert "could not be written" in log_failure(ValueError())
    assert capsys.readouterr().err == ""
