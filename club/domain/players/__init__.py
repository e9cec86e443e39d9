"""Players' names."""
