"""The edge at which messages become the text that a user reads."""

from gettext import NullTranslations

from engine.messages import Catalogue, translated

_catalogue: Catalogue = NullTranslations()


def use(catalogue: Catalogue) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(text: str) -> str:
    """Call it last, where text is measured, drawn or printed."""
    return translated(text, _catalogue)
