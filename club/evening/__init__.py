"""Runs the open tables, their keys and their phones, with no terminal. Screens, commands and the server call it."""
