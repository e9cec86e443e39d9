"""Amounts, the club's books, and who pays whom."""
