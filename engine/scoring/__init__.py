"""Checks a deal and scores it. `scorer.py` is the way in, and `steps.py` has the order of a duel."""
