import pytest

from club.cli.commands.play import demo_ledger


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    """What went to the clipboard. The developer's own is left alone."""
    texts = []
    monkeypatch.setattr("pyperclip.copy", texts.append)
    return texts


@pytest.fixture
def demo(ledger):
    return demo_ledger(ledger.path)
