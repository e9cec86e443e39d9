"""Sheets, rule files and exports, to and from domain values."""
