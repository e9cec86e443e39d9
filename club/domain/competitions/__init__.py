"""Leagues and cups: which sessions count, how they are ranked, and who meets whom."""
