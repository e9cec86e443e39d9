"""Bringing two ledgers together: what one takes from another, or from its JSON export, and nothing twice."""
