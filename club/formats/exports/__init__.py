"""Summaries and books as text, a web page, CSV and workbooks."""
