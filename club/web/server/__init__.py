"""The HTTP server: where it listens, what guards it, and its routes."""
