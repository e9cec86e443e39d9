"""The Thirteen Water engine. What this module exports is its public surface; the rest is private."""

from engine.errors import DealError, Problem, Refusal, RulesError
from engine.rules.preset_names import PRESETS
from engine.rules.rule_set import Rules, preset
from engine.rules.toml_text import parse_rules
from engine.scoring.scorer import Result, score
from engine.transfers import KITTY, Reason, Transfer, Why
from engine.wording.reasons import explain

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
