"""Amounts, payment ids, and the arithmetic of who pays whom."""
