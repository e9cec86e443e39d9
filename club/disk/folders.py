"""Where club keeps its own files."""

import os
from pathlib import Path


def home() -> Path:
    """Returns the data folder, which holds the default ledger, saved house rules and the log."""
    if chosen := os.environ.get("CLUB_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("club", appauthor=False)


def rules_folder() -> Path:
    """Returns the folder of saved house rules."""
    return home() / "rules"
