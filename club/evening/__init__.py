"""The evening as it is played. It needs no terminal: screens, commands and the server all call it."""
