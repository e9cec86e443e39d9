"""Verifying a ledger, comparing it with another, and restoring a backup."""
