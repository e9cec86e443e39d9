"""Tells luck from play: each hand is weighed against the best way to lay it, and a season adds those up."""
