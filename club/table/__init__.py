"""The live table: the deal in hand, from any source. It needs no terminal."""
