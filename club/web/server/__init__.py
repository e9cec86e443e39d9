"""The HTTP server: where it listens, and what guards it."""
