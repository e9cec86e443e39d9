"""Reads a hand from the text that players type."""
