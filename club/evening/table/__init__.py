"""One live table, and the deal in hand."""
