"""Keys and pasted text as a way into a live table."""
