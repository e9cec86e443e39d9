"""Phones as a way into a live table."""
