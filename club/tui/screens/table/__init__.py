"""The table's screen and its parts, with the card picker and the phones' code."""
