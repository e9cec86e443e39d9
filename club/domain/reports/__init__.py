"""Builds the audit, the summary, the review and the standings, as values for views and exports."""
