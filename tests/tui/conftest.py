import shutil

import pytest

from club.cli.commands.play import demo_ledger
from club.ledger.store.ledger import Ledger


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    """What went to the clipboard. The developer's own is left alone."""
    texts = []
    monkeypatch.setattr("pyperclip.copy", texts.append)
    return texts


@pytest.fixture(scope="session")
def _demo_template(tmp_path_factory):
    return demo_ledger(tmp_path_factory.mktemp("demo") / "club.db").path


@pytest.fixture
def demo(ledger, _demo_template):
    shutil.copy(_demo_template, ledger.path)
    return Ledger(ledger.path, "demo")
