"""Sheets: a session as plain text, typed or copied from a chat."""
