"""The Thirteen Water engine. What this module exports is its public surface; the rest is private."""

from engine.errors import DealError, Problem, Refusal, RulesError
from engine.preset_names import PRESETS
from engine.reasons import explain
from engine.rules import Rules, preset
from engine.rules_toml import parse_rules
from engine.scoring import Result, score
from engine.transfers import KITTY, Reason, Transfer, Why

__all__ = [
    "KITTY",
    "PRESETS",
    "DealError",
    "Problem",
    "Reason",
    "Refusal",
    "Result",
    "Rules",
    "RulesError",
    "Transfer",
    "Why",
    "explain",
    "parse_rules",
    "preset",
    "score",
]
