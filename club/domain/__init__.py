"""Frozen values and pure functions: no clock, file, database or terminal."""
