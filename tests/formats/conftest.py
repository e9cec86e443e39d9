import shutil

import pytest


@pytest.fixture
def club(club, tmp_path, empty_ledger):
    """The command, on a ledger that is migrated already."""
    shutil.copy(empty_ledger, tmp_path / "club.db")
    return club
