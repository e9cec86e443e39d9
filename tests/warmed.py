"""Importing this plays one deal in the app, so that a forked child finds its statements and styles ready."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from club.ledger.store.ledger import Ledger
from tests.shortcuts import take_shortcuts
from tests.tui.driving import drive
from tests.tui.playing import DEAL

take_shortcuts()
with tempfile.TemporaryDirectory() as _home, patch.dict(os.environ, CLUB_HOME=_home, NO_COLOR="", COLORFGBG=""):
    drive(Ledger(Path(_home, "club.db")), lambda press: press("Ann, Ben, Cho, Dao\n", DEAL, ["f9"]))
