"""The house rules form."""
