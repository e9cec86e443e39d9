"""Spares the libraries work that they repeat for every command and app. The deep run takes none of these shortcuts."""

import gc
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import typer.main
from sqlalchemy import Engine
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.renderables.background_screen import BackgroundScreen
from textual.widget import Widget

from tests.depth import IS_DEEP


class _CompiledSql(dict):
    """SQLAlchemy's cache of compiled statements, without the start of each key, which ties it to one engine."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, statement):
        super().__setitem__(key[1:], statement)


_COMPILED_SQL, _PARSED_STYLES = _CompiledSql(), defaultdict(dict)


def _parse_styles_once(stylesheet, *css, parse=Stylesheet._parse_rules, **options):
    stylesheet._parse_cache = _PARSED_STYLES[frozenset(stylesheet._variables.items())]
    return parse(stylesheet, *css, **options)


def _count_no_widgets(kind, name, value):
    """Textual counts widgets on their base class, for a sort that club never asks for.

    Each count makes Python forget where every widget's attributes are, which is a tenth of an app's time.
    """
    if name != "_sort_order":
        type.__setattr__(kind, name, value)


def _style_once_mounted(node, animate=True, style=DOMNode.update_node_styles):
    """A widget is styled for each class that it is made with, and then again as it is mounted."""
    if node.is_attached:
        style(node, animate)


def take_shortcuts():
    if IS_DEEP:
        return
    Engine._compiled_cache = property(lambda engine: _COMPILED_SQL, lambda engine, its_own: None)
    typer.main.get_command = cache(typer.main.get_command)
    Stylesheet._parse_rules = _parse_styles_once
    RuleSet.__hash__ = object.__hash__  # the same identity, without a call in Python
    DOMNode.update_node_styles = _style_once_mounted
    type(Widget).__setattr__ = _count_no_widgets


@contextmanager
def headless_shortcuts():
    """Spares a headless app the frames and tints that nobody reads, and the search for its 5 MB of garbage."""
    if IS_DEEP:
        yield
        return
    gc.disable()
    try:
        with (
            patch("textual.screen.UPDATE_PERIOD", 0.25),  # `Driver` asks for each frame that it reads
            patch.object(BackgroundScreen, "process_segments", lambda _, segments, colour: segments),  # undimmed
        ):
            yield
    finally:
        gc.freeze()
        gc.enable()
